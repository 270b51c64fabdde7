import type { Setup } from '../engine/setup.js';
import { messageOf } from '../text/errors.js';
import type { Kernel } from './kernel.js';
import { startKernel } from './start.js';
import { compile, exportsOf } from './web-assembly.js';

const compiled = new Map<string, object>();
let failure: string | undefined;
/** Those for two ends, and those for spinners. */
const idleKernels: Kernel[][] = [[], []];

export function decodeBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The exports of a new instance of one of our modules, unless WebAssembly SIMD cannot start here. */
export function instantiate<Exports>(base64: string, imports = (): object => ({})): Exports | undefined {
  if (failure !== undefined) return undefined;
  try {
    if (!compiled.has(base64)) compiled.set(base64, compile(decodeBase64(base64)));
    return exportsOf<Exports>(compiled.get(base64)!, imports());
  } catch (error) {
    failure = `the WebAssembly SIMD kernel could not start (${messageOf(error)})`;
    return undefined;
  }
}

/** Lends this thread's kernel for these rules, unless it cannot start. A second is made only for a search within a search. */
export function withKernel<T>({ spinners }: Setup, use: (kernel: Kernel | undefined) => T): T {
  const idle = idleKernels[+(spinners > 0)];
  const kernel = idle.pop() ?? startKernel(instantiate, spinners > 0);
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
