import { defineStrategy, weighingBot } from '../src/strategy/index.js';
import { PARTNERSHIP } from './heuristic-weights.js';
import heuristic from './heuristic.js';

export default defineStrategy({
  name: 'learned',
  description: 'Plays the move that a network trained by self-play scores highest',
  params: {
    model: { type: 'model', default: 'auto', description: 'The network; auto is the shipped one that suits the rules' },
  },
  create({ model }, rules) {
    if (!model) return weighingBot({ ...PARTNERSHIP, ...heuristic.defaults?.(rules) });
    return {
      choose(view) {
        const scores = view.judge(model);
        return view.best((_, index) => scores[index]);
      },
    };
  },
});
