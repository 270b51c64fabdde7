import { defineStrategy } from '../src/strategy/index.js';

/** More than any hand holds, so that playable tiles only ever break a tie on points. */
const POINT = 100;

export default defineStrategy({
  name: 'greedy',
  description: 'Scores the most now, then keeps the most of its own tiles playable',
  create: () => ({
    choose: (view) => view.best((move) => POINT * view.points(move) + view.playableAfter(move)),
  }),
});
