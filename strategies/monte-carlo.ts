import { defineStrategy } from '../src/core/strategy/index.js';

export default defineStrategy({
  name: 'monte-carlo',
  description: 'Plays every move out on sampled worlds, and takes the best mean margin',
  params: {
    samples: {
      type: 'integer',
      default: 100,
      min: 1,
      max: 1_000_000,
      tune: false,
      description: 'Worlds for each choice',
    },
    rollout: { type: 'strategy', default: 'pip-dump', description: 'Plays every seat in the playouts' },
  },
  create: ({ samples, rollout }) => ({
    choose(view, random) {
      const margins = view.playouts({ samples, policy: rollout }, random);
      return view.best((_, index) => margins[index]);
    },
  }),
});
