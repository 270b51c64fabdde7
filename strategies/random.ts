import { defineStrategy, weighingBot } from '../src/core/strategy/index.js';

/** With nothing weighed, every move ties. */
const WEIGHTS = {};

export default defineStrategy({
  name: 'random',
  description: 'Plays any legal move, each as likely as the next',
  create: () => weighingBot(WEIGHTS),
});
