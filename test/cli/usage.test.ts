import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseArguments } from '../../dist/src/cli/arguments.js';
import { capicu, ROOT, scratch, startCapicu } from '../support/cli.js';
import { runCommand } from '../support/in-process.js';

const command = { usage: 'try [file]', options: { seed: { value: 'TEXT' }, 'per-game': {} }, examples: [] };

test.each(['007', '1e3', '0x10', '-5', '-x', '"quoted"', 'a=b', 'true', ' '])('the value %j stays as typed', (seed) => {
  expect(parseArguments(command, ['--seed', seed]).options).toEqual({ seed });
  expect(parseArguments(command, [`--SEED=${seed}`]).options).toEqual({ seed });
});

test('a flag takes a value only after an equals sign, and -- ends the options', () => {
  expect(parseArguments(command, ['--perGame', 'false'])).toEqual({ words: ['false'], options: { 'per-game': true } });
  expect(parseArguments(command, ['--per-game=no', '--', '--seed'])).toEqual({
    words: ['--seed'],
    options: { 'per-game': false },
  });
});

test.each([
  [['--seed'], '--seed needs a value: --seed TEXT.'],
  [['--seed', ''], '--seed needs a value'],
  [['--seed='], '--seed needs a value'],
  [['--seed', '--per-game'], '--seed needs a value'],
  [['--per-game=maybe'], '--per-game must be true or false'],
  [['--constructor'], 'The choices are --seed, --per-game, --help.'],
  [['a', 'b'], 'Unexpected argument "b"'],
])('%j is refused', (args, message) => {
  expect(() => parseArguments(command, args)).toThrow(message);
});

test.each([
  [[], 'Name a command.'],
  ['mtach random', 'Did you mean match?'],
  ['--games 5 match', 'A command must come before'],
  ['match', 'entrant'],
  ['match pip-dumb', 'pip-dump'],
  ['match monte-carlo:sampels=5', 'Did you mean samples?'],
  ['match random --gmaes 5', 'Did you mean --games?'],
  ['match random --games 5 --games 6', '--games is given more than once'],
  ['match random --games 1e12', 'from 1 to 1,000,000,000'],
  ['match random --preset fivs', 'Did you mean fives?'],
  ['match random --preset house.yaml', 'Cannot read house.yaml'],
  ['match random --capicu-bonus 0', 'write --rule capicu-bonus=VALUE'],
  ['match random greedy --sprt', 'as in --sprt 0,10'],
  ['match random vs greedy', '3 entrants ("random", "vs", "greedy")'],
  ['variants random --vary preset=cubam', 'Did you mean cuban'],
  ['match random --rule target', 'KEY=VALUE'],
  ['match random --rule players=3', 'Set teams=false'],
  ['match random --preset \u009b2J', '\\u009b2J'],
])('capicu %j exits with status 2 and writes nothing', async (args, message) => {
  const folder = scratch();
  const { status, stdout, stderr } = await runCommand(args, folder);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout, files: readdirSync(folder) }).toEqual({ status: 2, stdout: '', files: [] });
});

test.each([
  ['analyze recorded', 'Did you mean recorded/games.jsonl?'],
  ['analyze tuned', 'Play it again with --record N'],
  ['replay tuned/games.jsonl', 'Play it again with --record N'],
  ['match tuned/ random', 'Did you mean tuned/best.json?'],
  ['match mine random', 'Did you mean ./mine.ts?'],
  ['match tuned/best.json random', 'Its path starts from ./tuned.'],
])('capicu %s names the file that was meant, or why there is none', async (args, message) => {
  const folder = scratch({
    'mine.ts': '',
    'recorded/games.jsonl': '',
    'tuned/run.json': '{}',
    'tuned/best.json': '{"strategy": "./mine.ts"}',
  });
  expect(await runCommand(args, folder)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('--version gives the version of the package', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await capicu('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('help has examples, and the manual covers every command and option in it', async () => {
  const manual = readFileSync(join(ROOT, 'docs/commands.md'), 'utf8');
  const { stdout: overview } = await runCommand('--help');
  const names = overview.split('Examples:')[0].match(/(?<=^ {2}capicu )\w+/gm);
  expect(names).toContain('match');
  for (const name of names) {
    const { status, stdout } = await runCommand([name.toUpperCase(), '--help']);
    expect(status).toBe(0);
    expect(stdout.split('Examples:')[1]).toContain(`capicu ${name}`);
    for (const term of [`capicu ${name}`, ...(stdout.match(/--[a-z-]+/g) ?? [])]) expect(manual).toContain(term);
  }
});

test('a reader that has gone away is no error', async () => {
  const { child, done } = startCapicu('rules fives', scratch());
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: '' });
});
