import { messageOf } from '../text/errors.js';
import { KERNEL_BASE64 } from './bytes.js';
import { Kernel, type KernelExports } from './kernel.js';

/** Node has it, but its types come only with a browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: KernelExports };
};

let compiled: object | undefined;
let failure: string | undefined;
const idle: Kernel[] = [];

function newKernel(): Kernel | undefined {
  if (failure !== undefined) return undefined;
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL_BASE64), (byte) => byte.charCodeAt(0)));
    return new Kernel(new WebAssembly.Instance(compiled).exports);
  } catch (error) {
    failure = `the WebAssembly SIMD kernel could not start (${messageOf(error)})`;
    return undefined;
  }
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
