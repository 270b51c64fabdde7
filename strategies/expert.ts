import { defineStrategy, type Rules } from '../src/strategy/index.js';
import { CLUES, oddsFrom } from './expert-clues.js';
import { PARTNERSHIP_CLUES, SCORING_CLUES } from './expert-weights.js';
import { bestMove } from './expert-search.js';
import { gameValue } from './expert-value.js';
import { PARTNERSHIP, PLAIN, SCORING } from './heuristic-weights.js';

/** Whether playouts run in the WebAssembly kernel. */
function isFast(rules: Rules): boolean {
  return rules['max-pip'] === 6 && rules.draw === 'none' && rules.spinner === 'none';
}

export default defineStrategy({
  name: 'expert',
  description: 'Searches the likely worlds for the move that most often wins the game',
  params: {
    budget: {
      type: 'integer',
      default: 8000,
      min: 1,
      max: 10_000_000,
      tune: false,
      description: 'Playouts for each choice',
    },
    inference: {
      default: 1,
      min: 0,
      max: 2,
      description: "How far to trust what the others' plays suggest; 0 ignores it",
    },
    halving: { default: true, choices: [false, true], description: 'Drop the moves that fall behind' },
    swing: {
      default: 130,
      min: 0,
      max: 1000,
      description: 'How fast leads change; 0 plays for the margin of the round',
    },
    prior: { default: 0, min: 0, max: 1, description: "Points for each unit of the heuristic's score" },
    rollout: { type: 'strategy', default: 'heuristic', description: 'Plays every seat in the playouts' },
  },
  defaults: (rules) => ({ budget: isFast(rules) ? 8000 : 1000, swing: rules['round-bonuses'].length > 0 ? 130 : 25 }),
  create: ({ budget, inference, halving, swing, prior, rollout }, rules) => ({
    choose(view, random) {
      const weights = rules['score-multiple'] > 0 ? SCORING : rules.teams ? PARTNERSHIP : PLAIN;
      const fitted = rules['score-multiple'] > 0 ? SCORING_CLUES : PARTNERSHIP_CLUES;
      const odds =
        inference > 0
          ? oddsFrom(
              view,
              rules,
              CLUES.map((clue) => inference * (fitted[clue] ?? 0)),
            )
          : undefined;
      const value = swing > 0 && view.scores.length === 2 ? gameValue(view, rules, swing, random) : undefined;
      return bestMove(
        view,
        { budget, halving, policy: rollout, odds, value, prior: (move) => prior * view.weigh(move, weights) },
        random,
      );
    },
  }),
});
