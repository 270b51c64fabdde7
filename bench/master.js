import * as bots from '../dist/src/bots.js';
import { newGame } from '../dist/src/game.js';
import { repeated, report } from './measure.js';

const GAMES = { quinientos: 2, fives: 16 };

/** `master` and a rival, of any build, are asked at every turn of the same games, so the ratio does not depend on who wins. */
function compare(rules, count, rival = { newGame, bot: bots.expert }) {
  const players = [{ newGame, bot: bots.master }, rival];
  const seconds = [0, 0];
  let slowest = 0;
  for (let dealSet = 0; dealSet < count; dealSet++) {
    const games = players.map((player) => player.newGame({ rules, seed: 'bench', dealSet }));
    while (!games[0].over) {
      const moves = players.map(({ bot }, index) => {
        const before = process.cpuUsage();
        const move = games[index].ask(bot);
        const { user, system } = process.cpuUsage(before);
        seconds[index] += (user + system) / 1e6;
        if (index === 0) slowest = Math.max(slowest, (user + system) / 1e6);
        return move;
      });
      const move = moves[games[0].seat & 1];
      for (const game of games) game.play(move);
    }
  }
  return { ratio: seconds[0] / seconds[1], slowest };
}

export async function reportMasterAgainst(name, goal, rival) {
  for (const [preset, games] of Object.entries(GAMES)) {
    // The first games pay for compiling.
    compare({ preset }, games, rival);
    const { ratio } = await repeated(async () => compare({ preset }, games, rival));
    report(`master's CPU against ${name} in the same positions of ${preset}`, ratio, goal);
  }
}

export async function master() {
  await reportMasterAgainst("expert's", 'goal 4 at most');
  const { slowest } = await repeated(async () => compare({ preset: 'block', 'hand-size': 14 }, 2));
  report('its slowest move in block with 14 tiles each, seconds', slowest, 'goal under 1');
}
