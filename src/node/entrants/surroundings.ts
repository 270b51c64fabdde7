// What ties a bundle to the files that it was made from, so that each finds things as it would in Node.
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';

/** For the strategy file at `path`: the `import.meta` of a source file, given its route from that file's folder. */
export function locator(path: string): (route: string) => object {
  return (route) => {
    const filename = resolve(dirname(path), route);
    const url = pathToFileURL(filename).href;
    const meta = {
      url,
      filename,
      dirname: dirname(filename),
      main: false,
      resolve: (specifier: string) => resolveImport(String(specifier), url),
    };
    return Object.defineProperty(meta, 'require', { value: createRequire(filename) });
  };
}
