// A fit, step by step. Each step plays by the lines so far, and regresses what other moves would have gained on how
// their terms differ. The last steps keep their lines and pool their pairs, and those give the weights and intervals.
import type { Setup } from '../engine/setup.js';
import { MAX_WEIGHT, type WeightedLine } from '../playbook/line.js';
import { MAX_LINES } from '../playbook/playbook.js';
import { criticalValue } from '../stats/normal.js';
import { clauseOf, type Draft } from './drafts.js';
import { addEvidence, Count, STEPS, type Evidence } from './evidence.js';
import { Regression } from './regression.js';
import { select, withoutCancelling, type Fitted } from './selection.js';
import type { Clause, Shard } from './shard.js';
import { factorsOf, parentsFor, shorterForms, shortlistFrom, withoutRepeats } from './shortlist.js';
import { vocabularyFor, type Vocabulary } from './vocabulary.js';

export interface FitOptions {
  readonly setup: Setup;
  readonly lines: readonly Pick<WeightedLine, 'weight' | keyof Clause>[];
  readonly hasBase: boolean;
  /** How many lines it may add. */
  readonly discover: number;
  /** Tiles to lay, in games' worth. */
  readonly budget: number;
  readonly seed: string;
}

/** All that a fit remembers between steps but its pool, as plain JSON. */
export interface FitState {
  /** The steps taken, the first being a short trial that only finds the scale of things. */
  readonly step: number;
  readonly sets: number;
  /** In games' worth. */
  readonly spent: number;
  /** What one game costs with its branches. */
  readonly cost: number;
  readonly lines: readonly Fitted[];
  readonly shortlist: readonly Draft[];
  /** The points that a weight of 1 stands for; 0 until the first step has replaced the user's weights. */
  readonly worth: number;
  readonly spread: number;
  readonly baseSpread: number;
}

export interface FittedLine extends Clause {
  /** Its place in the user's playbook; none for one that was found. */
  readonly own?: number;
  readonly weight: number;
  /** The 95% interval; none for a line that never told two moves apart, which keeps its weight. */
  readonly interval?: readonly [low: number, high: number];
}

const TRIAL_SETS = 48;
const LEAST_SETS = 8;
const SETS_A_SHARD = [8, 768];
const FEW_SETS = 2500;
const POOLED_STEPS = 5;
/** Moves are tried that score up to this many spreads below the best. */
const REACH = 0.5;
const WIN = 0.5;
/** The share of the way to its own estimates that a step goes, before any are pooled. */
const STRIDE = 0.6;

const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Weights are in a power of ten of a point: hundredths, in most games. */
function unitFor(spread: number): number {
  let parts = 1e5;
  while (spread * parts >= 1e4) parts /= 10;
  return 1 / parts;
}

export class Fit {
  state: FitState;
  /** The evidence of the pooled steps so far. */
  pool: Evidence | undefined;
  /** Those that are not pooled, the trial included. */
  private readonly earlySteps: number;
  private readonly room: number;
  private readonly vocabulary: Vocabulary;

  constructor(private readonly options: FitOptions) {
    const { lines, discover, budget, setup } = options;
    this.room = Math.min(discover, MAX_LINES - lines.length);
    this.earlySteps = 1 + (this.room > 0 ? within(Math.round(Math.sqrt(budget) / 50), 8, 60) : 5);
    this.vocabulary = vocabularyFor(setup);
    const fitted = lines.map(({ eachEnd, condition, amount }, own) => ({
      draft: { eachEnd, given: condition, tests: [], amount },
      own,
      points: 0,
      merit: 0,
    }));
    this.state = {
      step: 0,
      sets: 0,
      spent: 0,
      cost: 1,
      lines: fitted,
      shortlist: [],
      worth: 0,
      spread: 1,
      baseSpread: 1,
    };
  }

  get steps(): number {
    return this.earlySteps + POOLED_STEPS;
  }

  get isDone(): boolean {
    return this.state.step === this.steps;
  }

  /** The next step's. How they are cut depends on nothing but the state. */
  shards(): Shard[] {
    const { state, options } = this;
    const { lines, shortlist, worth, spread } = state;
    const parents = this.parents();
    const factors = parents.length > 0 ? factorsOf(this.vocabulary) : [];
    const design = {
      columns: lines.length + shortlist.length,
      parents: parents.length,
      factors: factors.length,
      weights: lines.map((line) => this.weightOf(line)),
      worth,
      spread,
      baseSpread: options.hasBase ? state.baseSpread : 0,
    };
    const clauses = [...[...lines.map(({ draft }) => draft), ...shortlist, ...parents].map(clauseOf), ...factors];
    const reach = worth > 0 ? Math.ceil(Math.min((REACH * spread) / worth, 2 ** 30)) : 2 ** 30;
    const winWorth = state.step > 0 ? Math.round((WIN * spread) / (options.setup.sides - 1)) : 0;
    const sets = this.setsOfStep();
    const size = within(Math.ceil(sets / 8), SETS_A_SHARD[0], SETS_A_SHARD[1]);
    const searched = { clauses, design };
    const unsearched = { clauses: clauses.slice(0, design.columns), design: { ...design, parents: 0, factors: 0 } };
    return Array.from({ length: Math.ceil(sets / size) }, (_, index) => ({
      // The search costs twice as much as all the rest, and has only to make a shortlist.
      ...(index % 2 === 0 || sets < FEW_SETS ? searched : unsearched),
      ...{ seed: options.seed, reach, winWorth },
      firstSet: state.sets + index * size,
      sets: Math.min(size, sets - index * size),
    }));
  }

  /** Takes the sum, in their order, of the evidence of `shards`. */
  absorb(evidence: Evidence): void {
    const { counts } = evidence;
    const { state } = this;
    const cost = 1 + counts[Count.BranchTiles] / counts[Count.GameTiles];
    const spreadOf = (squares: number): number => Math.sqrt(squares / counts[Count.Pairs]) || 1;
    const found =
      state.step === 0
        ? { spread: spreadOf(counts[Count.ChangeSquares]), baseSpread: spreadOf(counts[Count.BaseSquares]) }
        : this.estimates(evidence);
    const [sets, spent] = [state.sets + counts[Count.Games], state.spent + cost * counts[Count.Games]];
    this.state = { ...state, ...found, step: state.step + 1, sets, spent, cost };
  }

  /** The lines as they now play, the user's first. */
  get lines(): FittedLine[] {
    return this.state.lines.map((line) => ({ ...clauseOf(line.draft), own: line.own, weight: this.weightOf(line) }));
  }

  /** Once it is done: the user's lines in their order, and then those found, the most valuable first. */
  result(): FittedLine[] {
    const { lines } = this.state;
    const { regression, worth } = this.regress(this.pool!);
    const { spread, baseSpread } = this.state;
    const critical = criticalValue(Math.max(1, this.pool!.counts[Count.Blocks] - 1));
    const found = (): number[] =>
      [...lines.keys()].filter((column) => lines[column].own === undefined && regression.chosen.has(column));
    const unclear = (): number[] => found().filter((column) => regression.significance(column) < critical ** 2);
    while (unclear().length > 0)
      regression.toggle(unclear().sort((a, b) => regression.gain(a) - regression.gain(b))[0]);
    const hasBase = regression.chosen.has(regression.base);
    const unit = hasBase ? (regression.coefficient(regression.base) * spread) / baseSpread : worth;
    const byValue = found().sort((a, b) => regression.gain(b) - regression.gain(a));
    return [...[...lines.keys()].filter((column) => lines[column].own !== undefined), ...byValue].map((column) => {
      const { draft, own } = lines[column];
      const line = { ...clauseOf(draft), own };
      if (!regression.varies(column)) return { ...line, weight: this.options.lines[own!].weight };
      const scale = spread / STEPS / unit;
      const weight = regression.coefficient(column) * scale;
      return {
        ...line,
        weight: within(Math.round(weight), -MAX_WEIGHT, MAX_WEIGHT) + 0,
        interval: regression.interval(column, scale, critical),
      };
    });
  }

  private weightOf({ own, points }: Fitted): number {
    const { worth } = this.state;
    return worth > 0 ? within(Math.round(points / worth), -MAX_WEIGHT, MAX_WEIGHT) : this.options.lines[own!].weight;
  }

  /** The last early step's shortlist would never be tried. */
  private parents(): Draft[] {
    const { step, lines } = this.state;
    if (this.room === 0 || step === 0 || step >= this.earlySteps - 1) return [];
    return parentsFor(
      lines.map(({ draft }) => draft),
      this.vocabulary,
      step - 1,
    );
  }

  /** The early steps grow, since the large effects are found first. */
  private setsOfStep(): number {
    const { step, spent, cost } = this.state;
    const { budget } = this.options;
    if (step === 0) return within(Math.floor(budget / 500), LEAST_SETS, TRIAL_SETS);
    const early = this.earlySteps - 1;
    const earlyShare = this.room > 0 ? 0.78 : 0.3;
    const due =
      step <= early
        ? (earlyShare * step * (step + early / 2)) / (1.5 * early * early)
        : earlyShare + ((1 - earlyShare) * (step - early)) / POOLED_STEPS;
    return Math.max(LEAST_SETS, Math.floor((due * budget - spent) / cost));
  }

  /** On the lines and the base. A base that earns nothing, or that the lines repeat, is taken at a small worth. */
  private regress(evidence: Evidence): { regression: Regression; worth: number } {
    const { lines, shortlist, spread, baseSpread } = this.state;
    const regression = new Regression(evidence, lines.length + shortlist.length);
    const { base } = regression;
    for (const column of lines.keys()) regression.toggle(column);
    const worth = regression.isNew(base)
      ? (regression.gain(base) / regression.coefficient(base)) * (spread / baseSpread)
      : 0;
    if (worth > spread / 20_000) {
      regression.toggle(base);
      return { regression, worth };
    }
    regression.fix(base, (unitFor(spread) * baseSpread) / spread);
    return { regression, worth: unitFor(spread) };
  }

  private estimates(evidence: Evidence): Partial<FitState> {
    const { state, room } = this;
    const isPooled = state.step >= this.earlySteps;
    if (isPooled) this.pool = addEvidence(this.pool, evidence);
    const { regression, worth: firstWorth } = this.regress(this.pool ?? evidence);
    const pairs = Math.max(1, (this.pool ?? evidence).counts[Count.Pairs]);
    if (room > 0 && !isPooled) select(regression, state.lines, state.shortlist, room, pairs);

    const stride = isPooled || state.worth === 0 ? 1 : STRIDE;
    const toward = (old: number, estimate: number): number => old + stride * (estimate - old);
    const drafts = [...state.lines.map(({ draft }) => draft), ...state.shortlist];
    // Old weights suit only the old lines, so a step that changes those goes the whole way.
    const isSame = drafts.every((_, column) => regression.chosen.has(column) === column < state.lines.length);
    const kept = drafts.flatMap((draft, column): Fitted[] => {
      if (!regression.chosen.has(column)) return [];
      const [points, merit] = [
        (regression.coefficient(column) * state.spread) / STEPS,
        regression.gain(column) / pairs,
      ];
      const old = state.lines[column] ?? { points, merit };
      return [
        { draft, own: old.own, points: isSame ? toward(old.points, points) : points, merit: (old.merit + merit) / 2 },
      ];
    });
    const lines = isPooled ? kept : withoutCancelling(kept);
    const hasBase = regression.chosen.has(regression.base);
    const worth = hasBase
      ? Math.max((regression.coefficient(regression.base) * state.spread) / state.baseSpread, state.spread / 20_000)
      : firstWorth;

    const parents = this.parents();
    if (parents.length === 0) return { lines, worth, shortlist: [] };
    const nearMisses = [...drafts.keys()]
      .filter(
        (column) => !regression.chosen.has(column) && regression.isNew(column) && regression.significance(column) > 4,
      )
      .sort((a, b) => regression.gain(b) - regression.gain(a))
      .slice(0, 16)
      .map((column) => drafts[column]);
    const found = lines.flatMap(({ draft, own }) => (own === undefined ? [draft] : []));
    const listed = shortlistFrom(evidence, parents, drafts.slice(0, state.lines.length), this.vocabulary);
    return {
      lines,
      worth,
      shortlist: withoutRepeats(
        [...nearMisses, ...listed, ...shorterForms(found, state.step)],
        lines.map(({ draft }) => draft),
      ),
    };
  }
}
