import { dirname, resolve } from 'node:path';
import type { BuildFailure, Message, OnResolveArgs, Plugin } from 'esbuild';
import { InputError, messageOf } from '../../core/text/errors.js';
import { compile, isStrategyInterface } from './compile.js';
import { HOST, HOST_MODULES, LOCATE, MAP_MARK } from './modules.js';
import { fromWorkingDirectory } from '../files/paths.js';

interface Bundle {
  readonly text: string;
  /** The same with nothing of capicu's in it, so that its hash outlasts an upgrade. */
  readonly ownCode: string;
}

/** The name of the host's module that an import asks for, if it asks for one. */
function hostModule({ path, resolveDir }: OnResolveArgs): string | undefined {
  if (Object.hasOwn(HOST_MODULES, path)) return path;
  return isStrategyInterface(resolve(resolveDir, path)) ? 'capicu' : undefined;
}

function exportsOf(module: string): string[] {
  return Object.keys(HOST_MODULES[module]);
}

/** Leaves our modules out, or has the host hand them over as the bundle loads. Either way capicu need not be installed. */
export function hostImports(external: boolean): Plugin {
  return {
    name: 'capicu',
    setup(build) {
      build.onResolve({ filter: /^capicu|strategy\/index/ }, (request) => {
        const path = hostModule(request);
        return path === undefined ? undefined : { path, namespace: 'host', external };
      });
      // Naming each export lets the compiler refuse any other, at its file and line.
      build.onLoad({ filter: /^/, namespace: 'host' }, ({ path }) => ({
        contents: `export const { ${exportsOf(path).join()} } = ${HOST}(${JSON.stringify(path)});`,
      }));
    },
  };
}

export function describeFault({ text, location }: Message, folder: string): string {
  const fault = text
    .replace(/^Could not resolve ".*\/strategy\/index\.js"$/, '$&. In a copy of a built-in, import from "capicu".')
    .replace(
      /^No matching export in "host:(.+)" for import (".+")$/,
      (_, module: string, name: string) =>
        `A strategy cannot import ${name} from ${module}, which gives it types and ${exportsOf(module).join(', ')}.`,
    );
  if (!location) return fault;
  return `${fromWorkingDirectory(resolve(folder, location.file))}:${location.line}:${location.column + 1}: ${fault}`;
}

/** One module that holds the strategy file at the absolute `path`, and all that it imports but capicu. */
export async function bundleFile(path: string): Promise<Bundle> {
  try {
    const { code, map } = await compile(path, hostImports(false), LOCATE, true);
    const own = await compile(path, hostImports(true));
    return { text: code + MAP_MARK + map, ownCode: own.code };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const fault = first ? describeFault(first, dirname(path)) : messageOf(error);
    throw new InputError(`Cannot compile ${fromWorkingDirectory(path)}. ${fault}`);
  }
}
