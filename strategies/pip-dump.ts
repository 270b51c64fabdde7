import { defineStrategy, weighingBot } from '../src/strategy/index.js';

const WEIGHTS = { pips: 1 };

export default defineStrategy({
  name: 'pip-dump',
  description: 'Plays the tile with the most pips',
  create: () => weighingBot(WEIGHTS),
});
