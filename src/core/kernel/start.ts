import { PLAY_BASE64 } from '../network/play-bytes.js';
import { Routine } from './assembly/protocol.js';
import { KERNEL_BASE64 } from './bytes.js';
import type { instantiate } from './instances.js';
import { Kernel, type KernelExports } from './kernel.js';
import { Routines } from './routines.js';
import { SPINNER_KERNEL_BASE64 } from './spinner-bytes.js';
import { newTable, type Table } from './web-assembly.js';

/** There is something to fetch only where ../learning/kernel-apart.ts stands in for this file. */
export const fetchKernel: (folder?: string | URL) => Promise<void> = async () => {};

/** The small module that scores one choice by a network. */
export const playModule = (): string | undefined => PLAY_BASE64;

export function startKernel(start: typeof instantiate, hasSpinners = false): Kernel | undefined {
  let table: Table | undefined;
  const takePairs = (count: number): void => kernel!.takePairs(count);
  const exports = start<KernelExports>(hasSpinners ? SPINNER_KERNEL_BASE64 : KERNEL_BASE64, () => ({
    env: { table: (table = newTable(Routine.Count)) },
    pairs: { takePairs },
  }));
  const kernel = exports && new Kernel(exports, new Routines(table!, exports.memory));
  return kernel;
}
