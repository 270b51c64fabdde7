// pip-dump as a choose function, which only plain code can run.
import { defineStrategy } from 'capicu';

export default defineStrategy({
  name: 'heaviest',
  create: () => ({ choose: (view) => view.best((move) => view.pips(move)) }),
});
