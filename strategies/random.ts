import { defineStrategy } from '../src/strategy/index.js';

export default defineStrategy({
  name: 'random',
  description: 'Plays any legal move, each as likely as the next',
  create: () => ({
    choose: (view, random) => view.move(random.int(view.moveCount)),
  }),
});
