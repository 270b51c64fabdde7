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
import { clueWeightsFor, isBlockGameOfTwoEnds } from './expert.js';
import { looksAt, playerOf } from './master-looks.js';
import { gameValue, spreadOf } from './master-worth.js';

/** In tiles laid, for each playout of the budget. */
const SOLVING = 150;
/** A look at this many worlds has half its full weight. */
const HALF_SURE = 30;
/** In spreads of a round. A move is dropped once it trails by more than this over the root of the looks' weight. */
const DROP_AT = 0.15;

/** A move that is still in the running. */
interface Runner {
  readonly move: Move;
  /** What the model's own score adds, however many worlds are seen. */
  readonly headStart: number;
  /** Over the looks so far. */
  mean: number;
}

const scoreOf = ({ headStart, mean }: Runner): number => headStart + mean;

function legalMoves(view: View): Move[] {
  return Array.from({ length: view.moveCount }, (_, index) => view.move(index));
}

/** Each move's exact margin, if the seat can tell where every tile is and `limit` allows. */
function solved(view: View, rules: Rules, limit: number, random: Random): number[] | null {
  return rules.players === 2 && view.boneyardSize === 0 ? view.sample(random).solve(limit) : null;
}

/** Every look asks for the same odds. */
function remembered(odds: Odds): Odds {
  const known = new Map<number, number>();
  return (seat, tile) => {
    const key = (seat << 8) | (tile[0] << 4) | tile[1];
    if (!known.has(key)) known.set(key, odds(seat, tile));
    return known.get(key)!;
  };
}

export default defineStrategy({
  name: 'master',
  description: "Searches with a trained model, which also reads the others' plays, and solves what hides nothing",
  params: {
    budget: {
      type: 'integer',
      default: 40_000,
      min: 1,
      max: 10_000_000,
      tune: false,
      description: "The most work for a choice, in heuristic's playouts",
    },
    prior: { default: 0.003, min: 0, max: 0.05, description: "A unit of the model's score, in spreads of a round" },
    model: { type: 'model', default: 'auto', description: 'The network; auto is the shipped one that suits the rules' },
  },
  defaults: (rules): Record<string, number> => (isBlockGameOfTwoEnds(rules) ? {} : { budget: 20_000 }),
  create({ budget, prior, model }, rules) {
    const clueWeights = clueWeightsFor(rules, 1);
    const spread = spreadOf(rules);
    const oddsAt = (view: View): Odds => remembered(oddsFrom(view, rules, clueWeights, exp));

    function race(view: View, runners: Runner[], random: Random): Runner[] {
      const shared = { odds: oddsAt(view), value: gameValue(view, rules, random) };
      let weights = 0;
      for (const { options, share, weight, perWorld, perMove } of looksAt(view, rules, model)) {
        const moves = runners.map(({ move }) => move);
        const samples = Math.ceil((share * budget) / (perWorld + perMove * moves.length));
        const means = view.playouts({ ...shared, ...options, moves, samples }, random);
        const earned = (weight * samples) / (samples + HALF_SURE);
        weights += earned;
        for (const [at, runner] of runners.entries()) runner.mean += ((means[at] - runner.mean) * earned) / weights;
        const least = Math.max(...runners.map(scoreOf)) - (DROP_AT * spread) / Math.sqrt(weights);
        runners = runners.filter((runner) => scoreOf(runner) >= least);
        if (runners.length === 1) break;
      }
      return runners;
    }

    return {
      choose(view, random) {
        const exact = solved(view, rules, SOLVING * budget, random);
        const liking = model && view.judge(model);
        // Of moves that do equally well against perfect play, the search prefers what does best against less.
        const runners = legalMoves(view)
          .map((move, index) => ({ move, headStart: prior * spread * (liking?.[index] ?? 0), mean: 0 }))
          .filter((_, index) => !exact || exact[index] === Math.max(...exact));
        const left = runners.length > 1 ? race(view, runners, random) : runners;
        const scores = new Map(left.map((runner) => [runner.move, scoreOf(runner)]));
        return view.best((move) => scores.get(move) ?? -Infinity);
      },
      appraise(view, random) {
        const exact = solved(view, rules, SOLVING * budget, random);
        const options = { policy: playerOf(model, rules), odds: oddsAt(view), readBy: model };
        return (samples) => exact ?? view.prospects({ ...options, samples }, random);
      },
    };
  },
});
