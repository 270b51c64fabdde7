import { expect, test } from 'vitest';
import { variants } from '../../../dist/src/index.js';
import { readCsv, scratch } from '../../support/cli.js';
import { resultsIn } from '../../support/runs.js';

const MARK = 'laid == 6 and (high + round) % 2 == 0';
const FILES = {
  'club.playbook': `heavy = 1 times pips\nmark = 0 if ${MARK}\nnothing = 0 if (low + round) % 2 == 0\nnever = 7 if round > 9000`,
};
const OPTIONS = {
  ...{ entrants: ['./club.playbook', 'pip-dump'], preset: 'dominican', bonus: `mark = 0 on lay if ${MARK}` },
  ...{ vary: 'mark=0,20', adapt: 2000, games: 2000, report: false },
};

test('a planted bonus moves its own line, and a resumed run on other threads agrees', async () => {
  const baseDir = scratch(FILES);
  const { verdict, variants: rows } = await variants({ ...OPTIONS, workers: 1, out: 'a', baseDir });
  expect(verdict).toMatch(/With mark=20, this line moves: mark by \+\d+ \(/);
  expect(rows.at(-1).adaptation_win_rate).not.toBe(0.5);
  const adapted = readCsv(baseDir, 'a/adapted.csv');
  expect(adapted.slice(0, 8).map((row) => row.weight_change)).toEqual(Array(8).fill(0));
  const [, mark, nothing, never] = adapted.slice(8);
  expect(mark).toMatchObject({ variant: 'mark=20', entrant: './club.playbook', line: 'mark' });
  expect(mark.weight_change_low).toBeGreaterThan(0);
  expect(nothing.weight_change_low * nothing.weight_change_high).toBeLessThan(0);
  expect(never).toMatchObject({ weight: 7, weight_change: 0 });

  const controller = new AbortController();
  const onProgress = ({ games }) => games > 5000 && controller.abort();
  const again = { ...OPTIONS, workers: 2, out: 'b', resume: true, baseDir };
  await expect(variants({ ...again, signal: controller.signal, onProgress })).rejects.toThrow(/abort/i);
  expect((await variants(again)).resumedGames).toBeGreaterThan(4000);
  expect(resultsIn(baseDir, 'b')).toEqual(resultsIn(baseDir, 'a'));
});

test('too small a budget is refused', async () => {
  await expect(variants({ ...OPTIONS, adapt: 999, baseDir: scratch(FILES) })).rejects.toThrow(/--adapt 1k/);
});

test("the built-in playbook refits the base's lines, even under a variant that has a file of its own", async () => {
  const options = { entrants: ['playbook', 'random'], preset: 'block', vary: 'draw=until-playable', games: 2 };
  const { adapted } = await variants({ ...options, adapt: 1000, workers: 1 });
  const linesUnder = (name) => adapted.filter(({ variant }) => variant === name).map(({ line }) => line);
  expect(linesUnder('base').length).toBeGreaterThan(5);
  expect(linesUnder('draw=until-playable')).toEqual(linesUnder('base'));
});
