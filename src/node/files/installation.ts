import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

export const VERSION = (require('capicu/package.json') as { version: string }).version;

/** Where one of our own files is. The build joins modules into bundles, so no module can tell by its own place. */
export function packageFile(path: string): string {
  return join(dirname(require.resolve('capicu/package.json')), path);
}

export function builtFile(path: string): string {
  return packageFile(join('dist', path));
}
