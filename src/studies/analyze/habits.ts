// Which playbook lines an entrant's costly choices go against.
import type { Round } from '../../core/engine/round.js';
import { Setup } from '../../core/engine/setup.js';
import { clauseOf } from '../../core/fitting/drafts.js';
import { vocabularyFor } from '../../core/fitting/vocabulary.js';
import { lineText, MAX_WEIGHT, termOf } from '../../core/playbook/line.js';
import { Sight } from '../../core/playbook/sight.js';
import { scorerFor, shapeOf, type Shape } from '../../core/playbook/weighing.js';
import { habitOf, nameOf, sentenceOf } from '../../core/playbook/words/words.js';
import { resolveRules } from '../../core/rules/rules.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import type { Estimate } from '../../core/stats/intervals.js';

const MOST_LISTED = 3;
/** A line whose mistakes correlate more than this with those of a listed one would only say the same again. */
const ALIKE = 0.5;
/** About what the built-in bots' weights give for a point. */
const WEIGHT_A_POINT = 50;
/** Sums are whole numbers, so that the order of adding cannot change them. Points are counted in this many parts. */
export const POINT_PARTS = 1000;

export interface CostlyHabit extends WithInterval<'mean_loss'> {
  /** Ready for a playbook. */
  readonly line: string;
  /** What the entrant does, such as "You open a number that the next seat has opened". */
  readonly habit: string;
  /** The line as advice. */
  readonly advice: string;
}

let known: { readonly clauses: ReturnType<typeof clauseOf>[]; readonly shape: Shape } | undefined;

/** The short lines of rules that have every fact, so that one list serves a file of any games. */
function candidates(): NonNullable<typeof known> {
  if (!known) {
    const rules = resolveRules({ 'score-multiple': 5, draw: 'until-playable', 'hand-size': 5 });
    const { seeds } = vocabularyFor(new Setup(rules));
    const clauses = seeds.filter(({ tests, amount }) => tests.length === 0 || amount === 1).map(clauseOf);
    known = { clauses, shape: shapeOf(clauses.map(termOf)) };
  }
  return known;
}

/** Each is by line. */
export interface HabitSums {
  /** Over all choices, its covariance with the moves' margins, and its variance. They say which way it should go. */
  readonly covariances: Float64Array;
  readonly variances: Float64Array;
  /** The points lost where the picked move had more of it, less those lost where that had less; as `Losses` has them. */
  readonly x: bigint[];
  readonly xx: bigint[];
  readonly xy: bigint[];
  /** By pair of lines, the mistakes in which they went the same way, less those in which they went opposite ways. */
  readonly agreements: Int32Array;
}

export class Habits {
  readonly sums: HabitSums;
  private readonly count = candidates().clauses.length;
  /** The round that is being read. */
  private readonly open = new Float64Array(this.count);

  constructor() {
    const { count } = this;
    const zeros = (): bigint[] => new Array<bigint>(count).fill(0n);
    this.sums = {
      covariances: new Float64Array(count),
      variances: new Float64Array(count),
      x: zeros(),
      xx: zeros(),
      xy: zeros(),
      agreements: new Int32Array((count * (count + 1)) / 2),
    };
  }

  /** `margins` picked the move, and `loss` is from other worlds. */
  addChoice(round: Round, margins: readonly number[], played: number, picked: number, loss: number): void {
    const { count, sums } = this;
    const moves = margins.length;
    const [scorer, sight] = [scorerFor(candidates().shape, round.setup), new Sight(round)];
    const values = new Int32Array(count * moves);
    sight.look();
    for (let move = 0; move < moves; move++) scorer.describe(sight, round.moves[move], values, move, moves);
    const differing: [line: number, way: number][] = [];
    for (let line = 0; line < count; line++) {
      const first = line * moves;
      let [mean, covariance, variance] = [0, 0, 0];
      for (let move = 0; move < moves; move++) mean += values[first + move];
      mean /= moves;
      for (let move = 0; move < moves; move++) {
        const excess = values[first + move] - mean;
        covariance += excess * margins[move];
        variance += excess * excess;
      }
      sums.covariances[line] += Math.round((POINT_PARTS * covariance) / moves);
      sums.variances[line] += Math.round((POINT_PARTS * variance) / moves);
      const way = Math.sign(values[first + picked] - values[first + played]);
      if (way === 0) continue;
      this.open[line] += way * Math.round(POINT_PARTS * loss);
      differing.push([line, way]);
      for (const [other, otherWay] of differing) sums.agreements[pairOf(line, other)] += way * otherWay;
    }
  }

  endRound(choices: number): void {
    const { sums, open } = this;
    for (const [line, lost] of open.entries()) {
      if (lost === 0) continue;
      sums.x[line] += BigInt(lost);
      sums.xx[line] += BigInt(lost) * BigInt(lost);
      sums.xy[line] += BigInt(lost * choices);
    }
    open.fill(0);
  }

  append(more: HabitSums): void {
    const { sums } = this;
    for (const key of ['covariances', 'variances', 'agreements'] as const) {
      for (let at = 0; at < more[key].length; at++) sums[key][at] += more[key][at];
    }
    for (const key of ['x', 'xx', 'xy'] as const) for (const [line, sum] of more[key].entries()) sums[key][line] += sum;
  }

  /** `lossAChoice` is given the share of misses that its interval may have, so that all the lines' hold at once. */
  costliest(lossAChoice: (sums: Record<'x' | 'xx' | 'xy', bigint>, alpha: number) => Estimate): CostlyHabit[] {
    const { covariances, variances, x, xx, xy, agreements } = this.sums;
    const shown = candidates().clauses.flatMap((clause, line) => {
      const way = BigInt(Math.sign(covariances[line]));
      const loss = lossAChoice({ x: way * x[line], xx: xx[line], xy: way * xy[line] }, 0.05 / this.count);
      return loss.low! > 0 ? [{ clause, line, loss }] : [];
    });
    const agreement = (a: number, b: number): number => agreements[pairOf(Math.max(a, b), Math.min(a, b))];
    const areAlike = (a: number, b: number): boolean =>
      Math.abs(agreement(a, b)) > ALIKE * Math.sqrt(agreement(a, a) * agreement(b, b));
    const listed: typeof shown = [];
    for (const each of shown.sort((a, b) => b.loss.low! - a.loss.low!)) {
      if (listed.length < MOST_LISTED && !listed.some(({ line }) => areAlike(line, each.line))) listed.push(each);
    }
    const names = new Set<string>();
    return listed
      .sort((a, b) => b.loss.value! - a.loss.value!)
      .map(({ clause, line, loss }) => {
        const worth = (WEIGHT_A_POINT * covariances[line]) / variances[line];
        const rule = { ...clause, weight: Math.sign(worth) * Math.min(MAX_WEIGHT, Math.ceil(Math.abs(worth))) };
        const name = nameOf(rule, names);
        names.add(name);
        return {
          line: lineText({ ...rule, name }),
          habit: `You ${worth < 0 ? 'too often' : 'too seldom'} ${habitOf(rule).does}`,
          advice: sentenceOf(rule),
          ...withInterval('mean_loss', loss),
        };
      });
  }
}

/** `later` is at least `earlier`. */
function pairOf(later: number, earlier: number): number {
  return (later * (later + 1)) / 2 + earlier;
}
