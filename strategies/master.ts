import {
  defineStrategy,
  exp,
  type Move,
  type Odds,
  type Random,
  type Rules,
  type View,
} from '../src/core/strategy/index.js';
import { oddsFrom } from './expert-clues.js';
import { clueWeightsFor } from './expert.js';
import { looksAt } from './master-looks.js';

/** In tiles laid, for each playout of the budget. */
const SOLVING = 600;
/** A move that wins at once in this many worlds on end is played. */
const SURE_AFTER = 400;
/** In swings. A move is dropped once it trails by more than this over the root of the worlds that the looks are worth. */
const DROP_AT = 1.3;

/** A move that is still in the running. */
interface Runner {
  readonly move: Move;
  /** In swings: what the model's own score adds, however many worlds are seen. */
  readonly headStart: number;
  /** The means of the looks so far. */
  chance: number;
  margin: number;
  score: number;
}

/** About how far a round's margin strays from 0. */
function spreadOf(rules: Rules): number {
  if (rules['round-bonuses'].length > 0) return 100;
  return rules.award === 'none' && rules['score-multiple'] === 0 ? 1 : 25;
}

/** About how far a round moves the chance of winning. It all but vanishes once the game is decided. */
function swingOf(chance: number, { scores }: View, { target }: Rules, spread: number): number {
  const needed = scores.reduce((sum, score) => sum + target - score, 0) / scores.length;
  return Math.sqrt((Math.max(1e-12, chance * (1 - chance)) * spread) / (2 * needed + spread));
}

/** Playouts cannot tell a move that ends the game from one that they merely never lost with. */
function winsOutright(view: View, move: Move, { target }: Rules, random: Random): boolean {
  for (let sample = 0; sample < SURE_AFTER; sample++) {
    const world = view.sample(random);
    const before = view.scores[view.side] - world.points(view.side);
    world.play(move);
    if (!world.over || before + world.points(view.side) < target) return false;
  }
  return true;
}

function mostOf(runners: readonly Runner[], key: 'chance' | 'score'): number {
  return Math.max(...runners.map((runner) => runner[key]));
}

/** Each move's exact margin, if the seat can tell where every tile is and `limit` allows. */
function solved(view: View, rules: Rules, limit: number, random: Random): number[] | null {
  return rules.players === 2 && view.boneyardSize === 0 ? view.sample(random).solve(limit) : null;
}

/** Every look asks for the same odds. */
function remembered(odds: Odds): Odds {
  const known: number[] = [];
  return (seat, tile) => (known[(seat << 8) | (tile[0] << 4) | tile[1]] ??= odds(seat, tile));
}

export default defineStrategy({
  name: 'master',
  description: "Searches for the best chance of winning, reading the others' plays",
  params: {
    budget: {
      type: 'integer',
      default: 10_000,
      min: 1,
      max: 10_000_000,
      tune: false,
      description: "The most work for a choice, in heuristic's playouts",
    },
    prior: { default: 0.003, min: 0, max: 0.05, description: "A unit of the model's score, in a round's swings" },
    model: { type: 'model', default: 'auto', description: 'The network; auto is the shipped one that suits the rules' },
  },
  // A playout costs far more with another set, or where its chance must be sampled for three sides or more.
  defaults: (rules): Record<string, number> =>
    rules['max-pip'] === 6 && (rules.teams || rules.players === 2) ? {} : { budget: 3000 },
  create({ budget, prior, model }, rules) {
    const clueWeights = clueWeightsFor(rules, 1);
    const spread = spreadOf(rules);
    const oddsAt = (view: View): Odds => remembered(oddsFrom(view, rules, clueWeights, exp));

    function race(view: View, runners: Runner[], random: Random): Runner[] {
      const odds = oddsAt(view);
      // Points settle ties. With three sides or more the chances are sampled too, and points steady them.
      const perPoint = (view.scores.length > 2 ? 0.5 : 0.05) / spread;
      let weights = 0;
      for (const [options, share, cost, worth] of looksAt(view, rules, model)) {
        const moves = runners.map(({ move }) => move);
        const samples = Math.ceil((share * budget) / (cost * moves.length));
        const { chances, margins } = view.prospects({ ...options, odds, moves, samples }, random);
        const earned = (worth * samples) / (worth + samples);
        weights += earned;
        for (const [at, runner] of runners.entries()) {
          runner.chance += ((chances[at] - runner.chance) * earned) / weights;
          runner.margin += ((margins[at] - runner.margin) * earned) / weights;
        }
        const swing = swingOf(mostOf(runners, 'chance'), view, rules, spread);
        for (const runner of runners)
          runner.score = runner.chance / swing + perPoint * runner.margin + runner.headStart;
        const least = mostOf(runners, 'score') - DROP_AT / Math.sqrt(weights);
        runners = runners.filter(({ score }) => score >= least);
        if (runners.length === 1) break;
      }
      return runners;
    }

    return {
      choose(view, random) {
        const moves = Array.from({ length: view.moveCount }, (_, index) => view.move(index));
        const isLastTile = view.hand.length === 1;
        // A last tile ends the round wherever it goes, so its playouts are exact, and need no other judge.
        const winner =
          moves.find((move) => view.scores[view.side] + view.points(move) >= rules.target) ??
          moves.find((move) => !isLastTile && winsOutright(view, move, rules, random));
        if (winner !== undefined) return winner;
        const exact = solved(view, rules, SOLVING * budget, random);
        const liking = model && !isLastTile ? view.judge(model) : undefined;
        // Of moves that do equally well against perfect play, the search prefers what does best against less.
        const runners = moves
          .map((move, index) => ({ move, headStart: prior * (liking?.[index] ?? 0), chance: 0, margin: 0, score: 0 }))
          .filter((_, index) => !exact || exact[index] === Math.max(...exact));
        const left = runners.length > 1 ? race(view, runners, random) : runners;
        return view.best((move) => left.find((runner) => runner.move === move)?.score ?? -Infinity);
      },
      appraise(view, random) {
        const exact = solved(view, rules, SOLVING * budget, random);
        const options = { policy: 'playbook', odds: oddsAt(view), readBy: 'playbook' };
        return (samples) => exact ?? view.prospects({ ...options, samples }, random);
      },
    };
  },
});
