import { defineStrategy, weighingBot } from '../src/core/strategy/index.js';

const WEIGHTS = { pips: 1 };

export default defineStrategy({
  name: 'pip-dump',
  description: 'Plays the tile with the most pips',
  create: () => weighingBot(WEIGHTS),
});
