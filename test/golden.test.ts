// Released seeds, presets and built-ins keep their games. The values are those that capicu 0.1.0 wrote.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../dist/src/index.js';
import { someOf } from './support/bulk.js';
import { ROOT, scratch } from './support/cli.js';
import { cellsOf, hashOfCells, withoutIntervals } from './support/released.js';

const GOLDEN = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/0.1.0/golden.json'), 'utf8'));
/** By seed, the hashes of the same tables without their intervals, from 0.3.0, which wrote the same as 0.1.0. */
const FIGURES = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/0.3.0/golden-figures.json'), 'utf8'));
const named = ({ entrants, preset, rule = [] }) => [preset, ...rule, ...entrants].join(' ');

/** A row for each round may take another engine, so some of the matches are played that way too. */
const CASES = GOLDEN.flatMap((golden, index) => [
  [named(golden.options), false, golden],
  ...(index % 4 === 0 ? [[`${named(golden.options)} --per-round`, true, golden]] : []),
]);

test.each(someOf(CASES, 3))('%s', async (_, perRound, { options, wins, files }) => {
  const out = scratch();
  const { summary } = await match({ ...options, perGame: true, perRound, out, report: false, workers: 1 });
  expect(summary.map((row) => row.wins)).toEqual(wins);
  for (const [name, [width, hash]] of Object.entries(files)) {
    if (name === 'rounds.csv' && !perRound) continue;
    const cells = withoutIntervals(cellsOf(join(out, name), width));
    expect(hashOfCells(cells), name).toBe(FIGURES[options.seed][name] ?? hash);
  }
});
