// What a page's bundle has in place of ../kernel/start.ts, by package.json's `browser`. The kernel then loads as the models do.
import { addressOf, importFrom } from './apart.js';
import type * as Start from '../kernel/start.js';

/** Spelt like this, a bundler may copy the module but does not take it in. */
const usualAddress = (): URL => new URL('./models/kernel.js', import.meta.url);

let loaded: typeof Start | undefined;
let isAskedFor = false;

export const fetchKernel: typeof Start.fetchKernel = async (folder) => {
  isAskedFor = true;
  const address = addressOf('kernel', usualAddress, folder);
  loaded ??= await importFrom<typeof Start>(address).catch(() => {
    console.warn(`Cannot load ${address}, so searches play the same moves more slowly. Give loadModels its folder.`);
    return undefined;
  });
};

/** Until it has come, plain code plays the same games. */
function wanted(): typeof Start | undefined {
  if (!isAskedFor) void fetchKernel();
  return loaded;
}

export const startKernel: typeof Start.startKernel = (start, hasSpinners) => wanted()?.startKernel(start, hasSpinners);
export const playModule: typeof Start.playModule = () => wanted()?.playModule();
