import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { instantiate } from '../kernel/instances.js';
import { playModule } from '../kernel/start.js';
import type { Address, Memory } from '../kernel/web-assembly.js';
import { Bits, List, Most, Width } from '../network/assembly/shape.js';
import { Encoder } from '../network/encoder.js';
import type { Layers } from '../network/weights.js';

/** What assembly/play.ts exports. */
interface PlayExports extends Record<'NETWORK' | 'LISTS' | 'SCORES', Address> {
  readonly memory: Memory;
  scoreMoves(moves: number): void;
}

/** Fills `scores` from `lists`. */
export interface Scorer {
  readonly lists: Uint16Array;
  readonly scores: Int32Array;
  scoreMoves(moves: number): void;
}

/** What a score of 1 stands for. */
export const SCORE_UNIT = 1 / (1 << (Bits.First + Bits.Later));

/** The policy in plain code. Its sums wrap round as the kernel's do, so the two agree on any weights. */
export function plainScorer(weights: Int16Array, { second, biases, last }: Layers): Scorer {
  const lists = new Uint16Array(Most.ChoiceLists * List.Length);
  const scores = new Int32Array(Most.ChoiceLists);
  const [shared, hidden, sums] = [
    new Int16Array(Width.Policy),
    new Int16Array(Width.Policy),
    new Int32Array(Width.Second),
  ];
  const addRows = (units: Int16Array, list: number): void => {
    for (let at = 0; at < lists[list + List.Visible]; at++) {
      const row = lists[list + List.Features + at] * Width.Policy;
      for (let unit = 0; unit < Width.Policy; unit++) units[unit] += weights[row + unit];
    }
  };
  const scoreOf = (list: number): number => {
    hidden.set(shared);
    addRows(hidden, list);
    for (let unit = 0; unit < Width.Second; unit++) sums[unit] = weights[biases + unit] << Bits.First;
    for (let input = 0; input < Width.Policy; input++) {
      const row = second + input * Width.Second;
      for (let unit = 0; unit < Width.Second && hidden[input] > 0; unit++)
        sums[unit] += hidden[input] * weights[row + unit];
    }
    return sums.reduce(
      (score, sum, unit) => (score + Math.imul(Math.max(0, sum >> Bits.Later), weights[last + unit])) | 0,
      0,
    );
  };
  const scoreMoves = (moves: number): void => {
    addRows(shared.fill(0), 0);
    for (let move = 0; move < moves; move++) scores[move] = scoreOf((move + 1) * List.Length);
  };
  return { lists, scores, scoreMoves };
}

export function kernelScorer(image: () => Int16Array): Scorer | undefined {
  const module = playModule();
  const exports = module && instantiate<PlayExports>(module);
  if (!exports) return undefined;
  const { buffer } = exports.memory;
  new Int16Array(buffer, exports.NETWORK.value).set(image());
  return {
    lists: new Uint16Array(buffer, exports.LISTS.value, Most.ChoiceLists * List.Length),
    scores: new Int32Array(buffer, exports.SCORES.value, Most.ChoiceLists),
    scoreMoves: exports.scoreMoves,
  };
}

const encoders = new WeakMap<Setup, Encoder>();
let latest: Encoder | undefined;

/** By legal move, the policy's score in `SCORE_UNIT`s. They are good until the scorer is next used. */
export function scoreChoice(scorer: Scorer, round: Round): Int32Array {
  const { setup } = round;
  if (latest?.setup !== setup) encoders.set(setup, (latest = encoders.get(setup) ?? new Encoder(setup)));
  latest.write(round, scorer.lists, 0);
  scorer.scoreMoves(round.moveCount);
  return scorer.scores;
}
