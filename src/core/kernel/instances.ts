import { inflateSync } from 'fflate';
import { messageOf } from '../text/errors.js';
import { KERNEL_BASE64 } from './bytes.js';
import { Kernel, type KernelExports } from './kernel.js';

/** Node has it, but its types come only with a browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

/** What a module exports for its memory, and for a place in it. */
export type Memory = { readonly buffer: ArrayBuffer };
export type Address = { readonly value: number };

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
export function instantiate<Exports>(base64: string): Exports | undefined {
  if (failure !== undefined) return undefined;
  const bytes = compiled.has(base64) ? undefined : inflateSync(decodeBase64(base64));
  try {
    if (bytes) compiled.set(base64, new WebAssembly.Module(bytes));
    return new WebAssembly.Instance(compiled.get(base64)!).exports as Exports;
  } catch (error) {
    failure = `the WebAssembly SIMD kernel could not start (${messageOf(error)})`;
    return undefined;
  }
}

function newKernel(): Kernel | undefined {
  const exports = instantiate<KernelExports>(KERNEL_BASE64);
  return exports && new Kernel(exports);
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
