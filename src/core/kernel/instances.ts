import { inflateSync } from 'fflate';
import { messageOf } from '../text/errors.js';
import { Routine } from './assembly/protocol.js';
import { KERNEL_BASE64 } from './bytes.js';
import { Kernel, type KernelExports } from './kernel.js';
import { Routines } from './routines.js';
import { compile, exportsOf, newTable, type Table } from './web-assembly.js';

const compiled = new Map<string, object>();
let failure: string | undefined;
const idle: Kernel[] = [];

export function decodeBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The exports of a new instance of one of our deflated modules, unless WebAssembly SIMD cannot start here. */
export function instantiate<Exports>(base64: string, imports = (): object => ({})): Exports | undefined {
  if (failure !== undefined) return undefined;
  const bytes = compiled.has(base64) ? undefined : inflateSync(decodeBase64(base64));
  try {
    if (bytes) compiled.set(base64, compile(bytes));
    return exportsOf<Exports>(compiled.get(base64)!, imports());
  } catch (error) {
    failure = `the WebAssembly SIMD kernel could not start (${messageOf(error)})`;
    return undefined;
  }
}

function newKernel(): Kernel | undefined {
  let table: Table | undefined;
  const exports = instantiate<KernelExports>(KERNEL_BASE64, () => ({
    env: { table: (table = newTable(Routine.Count)) },
  }));
  return exports && new Kernel(exports, new Routines(table!, exports.memory));
}

/** Lends this thread's kernel, unless it cannot start. A second is made only for a search within a search. */
export function withKernel<T>(use: (kernel: Kernel | undefined) => T): T {
  const kernel = idle.pop() ?? newKernel();
  const found = use(kernel);
  if (kernel) idle.push(kernel);
  return found;
}

/** Why the kernel could not start on this thread, if it was wanted and could not. */
export function kernelFailure(): string | undefined {
  return failure;
}

export function fallbackWarning(cause: string): string {
  return `Plain code is playing the same games, more slowly, since ${cause}.`;
}
