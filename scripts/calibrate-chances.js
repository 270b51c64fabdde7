// node scripts/calibrate-chances.js: how often the side to move wins, by the chance that it was given.
import { mkdirSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { rounded, withInterval } from '../dist/src/core/stats/columns.js';
import { estimateRate } from '../dist/src/core/stats/intervals.js';
import { newGame } from '../dist/src/game.js';
import { seedKey, Stream } from '../dist/src/core/engine/random.js';

const POLICY = 'playbook';
const GAMES = 2000;
const RULES = [
  { preset: 'quinientos' },
  { preset: 'fives' },
  { preset: 'fives-and-threes' },
  { preset: 'jamaican', target: 3 },
  { preset: 'block', players: 4 },
];
const BANDS = [0.1, 0.3, 0.5, 0.7, 0.9];
/** The share of turns that are looked at. */
const SHARE = 0.04;

/** By band, sums over games, which are the unit: a game's positions share its result. */
function bandsOf(rules) {
  const random = new Stream().start(seedKey('calibration'), 0, 0, 0);
  const bands = BANDS.map(() => ({ given: 0, sets: 0n, x: 0n, y: 0n, xx: 0n, xy: 0n, yy: 0n }));
  for (let dealSet = 0; dealSet < GAMES; dealSet++) {
    const game = newGame({ rules, dealSet });
    const looks = [];
    while (!game.over) {
      const { moves } = game;
      const move = moves.length === 1 ? moves[0] : game.ask(POLICY);
      if (random.float() < SHARE) {
        const view = game.view();
        const options = { samples: 64, policy: POLICY, value: 'game', moves: [view.move(moves.indexOf(move))] };
        looks.push({ side: view.side, chance: view.playouts(options, random)[0] });
      }
      game.play(move);
    }
    for (const [at, band] of bands.entries()) {
      const within = looks.filter(({ chance }) => Math.min(4, Math.floor(5 * chance)) === at);
      const [x, y] = [within.filter(({ side }) => side === game.winner).length, within.length].map(BigInt);
      for (const { chance } of within) band.given += chance;
      for (const [key, more] of Object.entries({ sets: 1n, x, y, xx: x * x, xy: x * y, yy: y * y })) band[key] += more;
    }
  }
  return bands;
}

const rows = RULES.flatMap((rules) =>
  bandsOf(rules).map((band, at) => ({
    preset: rules.preset,
    band: BANDS[at],
    given: rounded(band.given / Number(band.y)),
    ...withInterval('won', estimateRate(band)),
  })),
);
console.table(rows);
mkdirSync('results/calibration', { recursive: true });
writeFileSync('results/calibration/bands.csv', stringify(rows, { header: true }));
