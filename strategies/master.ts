import { defineStrategy, exp, type Move, type Random, type Rules, type View } from '../src/strategy/index.js';
import { oddsFrom } from './expert-clues.js';
import { clueWeightsFor, isBlockGameOfTwoEnds, samplesWithin } from './expert.js';

/** About how far a round's margin strays from 0. */
function spreadOf(rules: Rules): number {
  if (rules['round-bonuses'].length > 0) return 100;
  return rules.award === 'none' && rules['score-multiple'] === 0 ? 1 : 25;
}

function bestWhenSolved(view: View, moves: Move[], rules: Rules, random: Random): Move[] {
  if (rules.players > 2 || view.boneyardSize > 0) return moves;
  const margins = view.sample(random).solve();
  return margins ? moves.filter((_, index) => margins[index] === Math.max(...margins)) : moves;
}

export default defineStrategy({
  name: 'master',
  description: 'Searches the moves that a trained model favours, and solves endings that hide nothing',
  params: {
    budget: {
      type: 'integer',
      default: 12000,
      min: 1,
      max: 10_000_000,
      tune: false,
      description: 'Playouts for each choice',
    },
    trust: { default: 0.01, min: 0, max: 0.1, description: "What a unit of the model's score is worth" },
    model: { type: 'model', default: 'auto', description: 'The network; auto is the shipped one that suits the rules' },
  },
  defaults: (rules): Record<string, number> => (isBlockGameOfTwoEnds(rules) ? {} : { budget: 6000 }),
  create({ budget, trust, model }, rules) {
    const clueWeights = clueWeightsFor(rules, 1);
    return {
      choose(view, random) {
        const legal = Array.from({ length: view.moveCount }, (_, index) => view.move(index));
        const moves = bestWhenSolved(view, legal, rules, random);
        if (moves.length === 1) return moves[0];
        const odds = oddsFrom(view, rules, clueWeights, exp);
        const margins = view.playouts(
          { samples: samplesWithin(budget, moves.length), policy: 'heuristic', odds, moves },
          random,
        );
        const scores = model && view.judge(model);
        return view.best(
          (move, index) =>
            (margins[moves.indexOf(move)] ?? -Infinity) + trust * spreadOf(rules) * (scores?.[index] ?? 0),
        );
      },
    };
  },
});
