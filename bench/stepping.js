import { newGame } from '../dist/src/game.js';
import { baseline, repeated, report } from './measure.js';

const GAMES = 20_000;

function roundsPerSecond(choose) {
  const before = process.cpuUsage();
  let rounds = 0;
  for (let dealSet = 0; dealSet < GAMES; dealSet++) {
    const game = newGame({ dealSet });
    while (!game.over) game.play(choose(game));
    rounds += game.round;
  }
  const { user, system } = process.cpuUsage(before);
  return rounds / ((user + system) / 1e6);
}

export async function stepping() {
  const figures = await repeated(() => {
    const native = baseline(100_000).roundsPerSecond;
    const asked = roundsPerSecond((game) => game.ask('random'));
    const picked = roundsPerSecond(({ moves }) => moves[Math.floor(Math.random() * moves.length)]);
    return { asked, askedShare: asked / native, picked, pickedShare: picked / native };
  });
  report("capicu/game, play(ask('random')), rounds a second", figures.asked);
  report("  as a share of the baseline's", figures.askedShare, 'goal 0.03');
  report('capicu/game, play(one of moves), rounds a second', figures.picked);
  report("  as a share of the baseline's", figures.pickedShare, 'goal 0.03');
}
