import { defineStrategy, type Rules } from '../src/core/strategy/index.js';
import { CLUES, oddsFrom } from './expert-clues.js';
import { PARTNERSHIP_CLUES, SCORING_CLUES } from './expert-weights.js';
import { scoresByLaying } from './heuristic-weights.js';
import heuristic from './heuristic.js';

/** The kernel plays this many worlds at once, so a part of a batch costs as much as the whole. */
const BATCH = 16;

function samplesWithin(budget: number, moves: number): number {
  const samples = Math.ceil(budget / moves);
  return samples < BATCH ? samples : samples - (samples % BATCH);
}

/** Other games' rounds are longer, or dearer to play out, and so get fewer playouts. */
function isBlockGameOfTwoEnds(rules: Rules): boolean {
  return rules['max-pip'] === 6 && rules.draw === 'none' && rules.spinner === 'none';
}

/** The smaller and steadier a round's margin, the smaller must the head start be. */
function priorFor(rules: Rules): number {
  if (rules['round-bonuses'].length > 0) return 4;
  return rules.award === 'none' && rules['score-multiple'] === 0 ? 0.02 : 0.4;
}

export function clueWeightsFor(rules: Rules, inference: number): number[] {
  const fitted = rules['score-multiple'] > 0 || scoresByLaying(rules) ? SCORING_CLUES : PARTNERSHIP_CLUES;
  return CLUES.map((clue) => inference * (fitted[clue] ?? 0));
}

export default defineStrategy({
  name: 'expert',
  description: "Plays every move out on the worlds that the others' plays make likely",
  params: {
    budget: {
      type: 'integer',
      default: 4000,
      min: 1,
      max: 10_000_000,
      tune: false,
      description: 'Playouts for each choice',
    },
    inference: { default: 1, min: 0, max: 2, description: "How far to trust what the others' plays suggest" },
    prior: { default: 4, min: 0, max: 50, description: "A move's head start, for each unit of heuristic's score" },
    rollout: { type: 'strategy', default: 'heuristic', description: 'Plays every seat in the playouts' },
  },
  defaults: (rules) => ({
    ...(!isBlockGameOfTwoEnds(rules) && { budget: 2000 }),
    prior: priorFor(rules),
  }),
  create({ budget, inference, prior, rollout }, rules) {
    const clueWeights = clueWeightsFor(rules, inference);
    const moveWeights = heuristic.defaults?.(rules) ?? {};
    return {
      choose(view, random) {
        const samples = samplesWithin(budget, view.moveCount);
        const odds = inference > 0 ? oddsFrom(view, rules, clueWeights) : undefined;
        const margins = view.playouts({ samples, policy: rollout, odds }, random);
        // The head start is added to the sum of the playouts, so it counts for less as they grow in number.
        return view.best((move, index) => samples * margins[index] + prior * view.weigh(move, moveWeights));
      },
    };
  },
});
