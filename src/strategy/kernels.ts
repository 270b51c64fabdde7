import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../input/errors.js';
import { Kernel, type KernelExports } from '../search/kernel.js';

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
    const root = dirname(createRequire(import.meta.url).resolve('capicu/package.json'));
    compiled ??= new WebAssembly.Module(readFileSync(join(root, 'dist/kernel.wasm')));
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
