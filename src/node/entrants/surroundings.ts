// What ties a bundle to the files that it was made from, so that each finds things as it would in Node.
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { DataFile } from './data-files.js';

export class Surroundings {
  /** The JSON that came with the bundle, by absolute path, and parsed once it has been asked for. */
  private readonly carried = new Map<string, { json: string; value?: unknown }>();

  /** `path` is the strategy file's. */
  constructor(
    private readonly path: string,
    data: readonly DataFile[],
  ) {
    for (const { route, json } of data)
      if (json !== undefined) this.carried.set(resolve(dirname(path), route), { json });
  }

  /** Node's `createRequire`, but for the JSON that came with the bundle. */
  readonly createRequire = (from: string | URL): NodeJS.Require => {
    const require = createRequire(from);
    const folder = dirname(String(from).startsWith('file:') ? fileURLToPath(from) : String(from));
    return Object.assign((id: string): unknown => {
      const path = resolve(folder, String(id));
      const file = /^\w[^:]/.test(id) ? undefined : (this.carried.get(path) ?? this.carried.get(`${path}.json`));
      return file ? (file.value ??= JSON.parse(file.json.replace(/^\uFEFF/, ''))) : require(id);
    }, require);
  };

  /** The `import.meta` of a source file, given its path from the strategy's folder. */
  readonly locate = (route: string): object => {
    const filename = resolve(dirname(this.path), route);
    const url = pathToFileURL(filename).href;
    const meta = {
      url,
      filename,
      dirname: dirname(filename),
      main: false,
      resolve: (specifier: string) => resolveImport(String(specifier), url),
    };
    return Object.defineProperty(meta, 'require', { value: this.createRequire(filename) });
  };
}
