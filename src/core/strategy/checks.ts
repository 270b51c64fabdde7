import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { Model } from '../learning/model.js';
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

export function checkedModel(model: Model, caller: string): Model {
  if (model instanceof Model) return model;
  throw new TypeError(`${caller} needs a trained model, not ${shown(model)}.`);
}

export function checkModel(model: Model, { setup }: Round, caller: string): void {
  const obstacle = checkedModel(model, caller).obstacle(setup.rules);
  if (obstacle) throw new RangeError(`The model cannot play these rules: ${obstacle}.`);
}

const MOST_WORK = 1_000_000_000;

/** A limit on the tiles that the solver lays. */
export function checkWork(limit: number, caller: string): number {
  if (typeof limit === 'number' && limit >= 1) return Math.min(limit, MOST_WORK) | 0;
  throw new RangeError(`${caller} needs a limit of 1 or more tiles to lay, not ${shown(limit)}.`);
}
