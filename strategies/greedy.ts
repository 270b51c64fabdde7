import { defineStrategy, weighingBot } from '../src/core/strategy/index.js';

/** No hand holds 100 tiles, so playable tiles only ever break a tie on points. */
const WEIGHTS = { points: 100, playable: 1 };

export default defineStrategy({
  name: 'greedy',
  description: 'Scores the most now, then keeps the most of its own tiles playable',
  create: () => weighingBot(WEIGHTS),
});
