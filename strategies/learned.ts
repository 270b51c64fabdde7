import { defineStrategy, modelBot } from '../src/core/strategy/index.js';

export default defineStrategy({
  name: 'learned',
  description: 'Plays the move that a network trained by self-play scores highest',
  params: {
    model: { type: 'model', default: 'auto', description: 'The network; auto is the shipped one that suits the rules' },
  },
  create({ model }) {
    if (!model) throw new Error('No shipped model suits these rules. Train one with capicu learn.');
    return modelBot(model);
  },
});
