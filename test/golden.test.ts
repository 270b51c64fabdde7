// Released seeds, presets and built-ins keep their games. The values are those that capicu 0.1.0 wrote.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../dist/src/index.js';
import { ROOT, scratch } from './support/cli.js';
import { cellsOf, hashOfCells } from './support/released.js';

const GOLDEN = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/0.1.0/golden.json'), 'utf8'));
const named = ({ entrants, preset, rule = [] }) => [preset, ...rule, ...entrants].join(' ');

/** A row for each round may take another engine, so some of the matches are played that way too. */
const CASES = GOLDEN.flatMap((golden, index) => [
  [named(golden.options), false, golden],
  ...(index % 4 === 0 ? [[`${named(golden.options)} --per-round`, true, golden]] : []),
]);

test.each(CASES)('%s', async (_, perRound, { options, wins, files }) => {
  const out = scratch();
  const { summary } = await match({ ...options, perGame: true, perRound, out, report: false, workers: 1 });
  expect(summary.map((row) => row.wins)).toEqual(wins);
  for (const [name, [width, hash]] of Object.entries(files)) {
    if (perRound || name !== 'rounds.csv') expect(hashOfCells(cellsOf(join(out, name), width)), name).toBe(hash);
  }
});
