import { master as masterBot, expert } from '../dist/src/bots.js';
import { newGame } from '../dist/src/game.js';
import { repeated, report } from './measure.js';

/** Both bots are asked at every turn of the same games, so the ratio does not depend on who wins. */
function compare(rules, games) {
  const seconds = [0, 0];
  let slowest = 0;
  for (let dealSet = 0; dealSet < games; dealSet++) {
    const game = newGame({ rules, seed: 'bench', dealSet });
    while (!game.over) {
      const moves = [masterBot, expert].map((bot, index) => {
        const before = process.cpuUsage();
        const move = game.ask(bot);
        const { user, system } = process.cpuUsage(before);
        seconds[index] += (user + system) / 1e6;
        if (bot === masterBot) slowest = Math.max(slowest, (user + system) / 1e6);
        return move;
      });
      game.play(moves[game.seat & 1]);
    }
  }
  return { ratio: seconds[0] / seconds[1], slowest };
}

export async function master() {
  // The first games pay for compiling.
  compare({ preset: 'quinientos' }, 1);
  compare({ preset: 'fives' }, 4);
  const figures = await repeated(async () => ({
    quinientos: compare({ preset: 'quinientos' }, 2).ratio,
    fives: compare({ preset: 'fives' }, 8).ratio,
    slowest: compare({ preset: 'block', 'hand-size': 14 }, 2).slowest,
  }));
  report("master's CPU, against expert's in the same positions", figures.quinientos, 'goal 4 at most');
  report('  in fives', figures.fives, 'goal 4 at most');
  report('its slowest move in block with 14 tiles each, seconds', figures.slowest, 'goal under 1');
}
