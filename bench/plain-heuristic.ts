// heuristic's play in fives, as a choose function, which only plain code can run.
import { defineStrategy } from 'capicu';
import { SCORING } from '../strategies/heuristic-weights.js';

export default defineStrategy({
  create: () => ({ choose: (view) => view.best((move) => view.weigh(move, SCORING)) }),
});
