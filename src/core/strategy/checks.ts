import type { Random } from '../engine/random.js';
import { shown } from '../text/errors.js';

/** Returns `index` if it is a whole number below `count`. `need` begins the message if it is not. */
export function checkIndex(index: number, count: number, need: string): number {
  if ((index | 0) !== index || index < 0 || index >= count) throw outOfRange(index, count, need);
  return index;
}

function outOfRange(index: unknown, count: number, need: string): RangeError {
  if (count === 0) return new RangeError(`${need}, and there is none: the round is over.`);
  return new RangeError(`${need} from 0 to ${count - 1}, not ${shown(index)}.`);
}

export function notAMove(move: unknown, caller: string): RangeError {
  return new RangeError(`${caller} needs a legal move, as view.move(index) gives, not ${shown(move)}.`);
}

export function checkRandom(random: Random | undefined, caller: string): void {
  if (typeof random?.int !== 'function') throw new TypeError(`${caller} needs the random that choose was given.`);
}
