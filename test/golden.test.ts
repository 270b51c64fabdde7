// Released seeds, presets and built-ins keep their games. The values are those that capicu 0.1.0 wrote.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../dist/src/index.js';
import { ROOT, scratch } from './support/cli.js';
import { cellsOf, hashOfCells } from './support/released.js';

const GOLDEN = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/0.1.0/golden.json'), 'utf8'));
const named = ({ entrants, preset, rule = [] }) => [preset, ...rule, ...entrants].join(' ');

// Logs may change which engine plays, so each match is played with and without them.
test.each(GOLDEN.map((golden) => [named(golden.options), golden]))('%s', async (_, { options, wins, files }) => {
  for (const logs of [{}, { perGame: true }, { perGame: true, perRound: true }]) {
    const out = scratch();
    const { summary } = await match({ ...options, ...logs, out, report: false, workers: 1 });
    expect(summary.map((row) => row.wins)).toEqual(wins);
    const isWritten = { 'games.csv': 'perGame' in logs, 'rounds.csv': 'perRound' in logs };
    for (const [name, [width, hash]] of Object.entries(files)) {
      if (isWritten[name] ?? true) expect(hashOfCells(cellsOf(join(out, name), width)), name).toBe(hash);
    }
  }
});
