import { padded, UNKNOWN, type Estimate } from '../stats/intervals.js';
import { withInterval, type WithInterval } from '../stats/columns.js';
import { criticalValue } from '../stats/normal.js';
import { total } from '../stats/total.js';
import type { Prospects } from '../strategy/types.js';

/** Chances are given in this many parts. Those that then tie are told apart by points. */
export const CHANCE_PARTS = 10_000;
/** How far the table of chances, itself from a sample, may be out at even chances. */
const TABLE_ERROR = 0.01;

/** `margin` is in the round's points. Each loss is how far the move falls short of the one that it is measured against. */
export type MoveFigures = WithInterval<'margin' | 'loss'>;
export type ChanceFigures = WithInterval<'win_chance' | 'win_chance_loss'>;

/** For a draw or a pass. */
export const NO_FIGURES = { ...withInterval('margin', UNKNOWN), ...withInterval('loss', UNKNOWN) };
export const NO_CHANCES = { ...withInterval('win_chance', UNKNOWN), ...withInterval('win_chance_loss', UNKNOWN) };

function scatterOf(values: readonly number[]): number {
  const mean = total(values) / values.length;
  return total(values.map((each) => (each - mean) * (each - mean)));
}

/** `step` is how far one rare sample would move a value. */
function reachOf(values: readonly number[], step: number, alpha?: number): number {
  const variance = padded(scatterOf(values), step) / (values.length - 1);
  return criticalValue(values.length - 1, alpha) * Math.sqrt(variance / values.length);
}

export function meanOf(values: readonly number[], step = 0, alpha?: number): Estimate {
  const [value, reach] = [total(values) / values.length, reachOf(values, step, alpha)];
  return { value, low: value - reach, high: value + reach };
}

/** The legal moves, by index, played out on the same worlds. */
export class Trial {
  /** By move, its means. */
  readonly margins: number[];
  readonly chances: number[];
  readonly #batchSize: number;

  /** `sure` says which moves win the game whatever is hidden. */
  constructor(
    private readonly batches: readonly Prospects[],
    samples: number,
    private readonly sure: readonly boolean[],
  ) {
    this.#batchSize = samples / batches.length;
    this.margins = batches[0].margins.map((_, move) => total(this.#marginsOf(move)) / batches.length);
    this.chances = this.margins.map(
      (_, move) => Math.round((CHANCE_PARTS * total(this.#chancesOf(move))) / batches.length) / CHANCE_PARTS,
    );
  }

  margin(move: number): Estimate {
    return meanOf(this.#marginsOf(move), this.#marginStep(move));
  }

  loss(move: number, best: number, alpha?: number): Estimate {
    const losses = this.batches.map(({ margins }) => margins[best] - margins[move]);
    return meanOf(losses, move === best ? 0 : Math.max(this.#marginStep(move), this.#marginStep(best)), alpha);
  }

  chance(move: number): Estimate {
    const value = this.chances[move];
    const reach = reachOf(this.#chancesOf(move), this.#chanceStep(move));
    const widened = Math.sqrt(reach * reach + 4 * value * (1 - value) * TABLE_ERROR * TABLE_ERROR);
    return { value, low: Math.max(0, value - widened), high: Math.min(1, value + widened) };
  }

  chanceLoss(move: number, best: number, alpha?: number): Estimate {
    const [own, bests] = [this.#chancesOf(move), this.#chancesOf(best)];
    const step = move === best ? 0 : Math.max(this.#chanceStep(move), this.#chanceStep(best));
    const losses = own.map((chance, batch) => bests[batch] - chance);
    const [value, reach] = [this.chances[best] - this.chances[move], reachOf(losses, step, alpha)];
    return { value, low: Math.max(this.sure[best] ? 0 : -1, value - reach), high: Math.min(1, value + reach) };
  }

  figures(move: number, best: number, alpha?: number): MoveFigures {
    return { ...withInterval('margin', this.margin(move)), ...withInterval('loss', this.loss(move, best, alpha)) };
  }

  chanceFigures(move: number, best: number, alpha?: number): ChanceFigures {
    return {
      ...withInterval('win_chance', this.chance(move)),
      ...withInterval('win_chance_loss', this.chanceLoss(move, best, alpha)),
    };
  }

  /** The moves from the best down: by chance, a sure win before one that only always came, and then by points. */
  get order(): number[] {
    return [...this.margins.keys()].sort((a, b) => this.#leadOf(b, a));
  }

  /** The first of `order`. The move that was played is kept if it ties with that, or surely wins. */
  best(played?: number): number {
    const [top] = this.order;
    // Equal margins may have been rounded differently.
    return played !== undefined && (this.sure[played] || this.#leadOf(top, played) < 1e-9) ? played : top;
  }

  /** The move to call best: the one `picked` on other worlds, unless these show another to be clearly better. */
  confirm(picked: number): number {
    return this.margins.some((_, move) => this.chanceLoss(move, picked).high! < -1e-6) ? this.best() : picked;
  }

  #leadOf(a: number, b: number): number {
    const { chances, sure, margins } = this;
    return chances[a] - chances[b] || +sure[a] - +sure[b] || margins[a] - margins[b];
  }

  #marginsOf(move: number): number[] {
    return this.batches.map(({ margins }) => margins[move]);
  }

  #chancesOf(move: number): number[] {
    return this.batches.map(({ chances }) => (this.sure[move] ? 1 : chances[move]));
  }

  /** How far a batch's mean would move if one playout of the usual size went the other way. */
  #marginStep(move: number): number {
    const mean = this.margins[move];
    const variance = (this.#batchSize * scatterOf(this.#marginsOf(move))) / this.batches.length;
    return this.sure[move] ? 0 : (2 * Math.sqrt(mean * mean + variance)) / this.#batchSize;
  }

  #chanceStep(move: number): number {
    return this.sure[move] ? 0 : Math.max(this.chances[move], 1 - this.chances[move]) / this.#batchSize;
  }
}
