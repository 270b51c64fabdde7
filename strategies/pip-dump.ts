import { defineStrategy } from '../src/strategy/index.js';

export default defineStrategy({
  name: 'pip-dump',
  description: 'Plays the tile with the most pips',
  create: () => ({
    choose: (view) => view.best((move) => view.pips(move)),
  }),
});
