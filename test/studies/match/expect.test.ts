import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';
import { runCommand } from '../../support/in-process.js';

const ALIKE = { entrants: ['greedy', 'greedy'], preset: 'fives', sprt: '0,10', workers: 1, report: false };

test('an experiment file expects too', async () => {
  const cwd = scratch({ 'a.json': JSON.stringify({ command: 'match', ...ALIKE, expect: 'H1', beta: '10%' }) });
  const { status, stdout } = await runCommand('run a.json --json', cwd);
  expect(status).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({ expectation: { expected: 'H1', met: false }, errorRates: { beta: 0.1 } });
});

test('the library reports an expectation, and throws nothing', async () => {
  expect((await match({ ...ALIKE, expect: 'H1' })).expectation).toEqual({ expected: 'H1', met: false });
  expect((await match({ ...ALIKE, expect: 'H0' })).expectation).toEqual({ expected: 'H0', met: true });
});

test('the error rates set the limits, the verdict and the command, and belong to the run', async () => {
  const out = join(scratch(), 'o');
  const result = await match({ ...ALIKE, alpha: '1%', beta: 0.07, report: true, out });
  expect(result.sprtTrace.filter(({ llr }) => llr <= Math.log(0.07 / 0.99))).toEqual([result.sprtTrace.at(-1)]);
  expect(result.verdict).toContain('at most about 7% of tests');
  expect(result.command).toContain('--sprt 0,10 --alpha 0.01 --beta 0.07');
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('(-2.65, 4.53)');
  const resumed = { ...ALIKE, beta: '7%', out, resume: true };
  await expect(match(resumed)).rejects.toThrow('alpha was 0.01');
  expect((await match({ ...resumed, alpha: 0.01 })).resumedGames).toBe(result.games);
});

test('a run that names no rates has 0.05 for each', async () => {
  const out = join(scratch(), 'o');
  const { games } = await match({ ...ALIKE, out });
  expect((await match({ ...ALIKE, alpha: 0.05, beta: '5%', out, resume: true })).resumedGames).toBe(games);
});

test.each([
  [{ alpha: 5 }, 'such as 0.05 or 5%, not 5'],
  [{ alpha: 0 }, 'from 0.0001 to 0.25'],
  [{ beta: '95%' }, 'beta must be a chance'],
  [{ beta: '0,05' }, 'such as 0.05'],
  [{ beta: '%' }, 'beta must be a chance'],
  [{ expect: 'undecided' }, 'H0, H1'],
  [{ sprt: undefined, expect: 'H1' }, 'expect needs a sequential test'],
  [{ sprt: undefined, alpha: 0.01 }, 'alpha needs a sequential test'],
])('%j is refused', (options, message) => expect(match({ ...ALIKE, ...options })).rejects.toThrow(message));
