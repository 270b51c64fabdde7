// pip-dump as a user would write it, to show that a file runs as fast as a built-in.
import { defineStrategy } from 'capicu';

export default defineStrategy({
  name: 'heaviest',
  create: () => ({ choose: (view) => view.best((move) => view.pips(move)) }),
});
