import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Kernel, type KernelExports } from '../search/kernel.js';

/** Node has it, but its types come only with a browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: KernelExports };
};

let compiled: object | undefined;
const idle: Kernel[] = [];

function newKernel(): Kernel {
  if (!compiled) {
    const root = dirname(createRequire(import.meta.url).resolve('capicu/package.json'));
    compiled = new WebAssembly.Module(readFileSync(join(root, 'dist/kernel.wasm')));
  }
  return new Kernel(new WebAssembly.Instance(compiled).exports);
}

/** Lends this thread's kernel. A second is made only for a search within a search. */
export function withKernel<T>(search: (kernel: Kernel) => T): T {
  const kernel = idle.pop() ?? newKernel();
  const found = search(kernel);
  idle.push(kernel);
  return found;
}
