import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseArguments } from '../../../dist/src/cli/arguments.js';
import { resumeCommand } from '../../../dist/src/cli/resume-command.js';
import { printableLines } from '../../../dist/src/cli/terminal.js';
import { entrantWord } from '../../../dist/src/node/chunks/commands.js';
import { commandLine, optionWords } from '../../../dist/src/output/command-words.js';
import { readEntrant } from '../../../dist/src/node/entrants/input.js';
import { resolveEntrants } from '../../../dist/src/node/entrants/resolve.js';
import { scratch } from '../../support/cli.js';
import { anyText, argumentsOf, argumentText } from '../../support/shells.js';

const COMMAND = { usage: 'match [entrants..]', options: { seed: { value: 'TEXT' }, resume: {} }, examples: [] };
const SPECS = ['random', 'heuristic:pips=1,double=2', 'exec:sh -c "a=1" \t x', './a b.ts', '-a.ts', '(random)'];

test('any seed and label come back from a terminal and a shell as they were', async () => {
  const cases = fc.sample(fc.tuple(anyText, anyText, fc.constantFrom(...SPECS)), { seed: 1, numRuns: 400 });
  const commands = cases.map(([seed, label, spec]) =>
    printableLines(commandLine([entrantWord({ label, spec }), ...optionWords('seed', seed)])),
  );
  expect(commands.filter((command) => command.includes('\n'))).toEqual([]);
  const read = (await argumentsOf(commands, 'sh')).map((args) => {
    const { words, options } = parseArguments(COMMAND, args);
    const { label, text } = readEntrant(words[0], '.');
    return [options.seed, label ?? text, text];
  });
  expect(read).toEqual(cases);
});

test('so do the words of a command that resumes', async () => {
  const words = fc.array(fc.oneof(argumentText, fc.constant('')), { maxLength: 3 });
  const cases = fc.sample(fc.tuple(words, anyText), { seed: 2, numRuns: 300 });
  const commands = cases.map(([typed, seed]) => printableLines(resumeCommand(['match', ...typed], { seed })));
  const read = (await argumentsOf(commands, 'sh')).map((args) => parseArguments(COMMAND, args.slice(1)));
  expect(read).toEqual(cases.map(([typed, seed]) => ({ words: typed, options: { seed, resume: true } })));
});

test('labels that look numbered are kept, and those that would be given anyway are not spelt', async () => {
  const label = fc.constantFrom(undefined, 'random', 'random#2', 'random#3', 'greedy', 'greedy#2');
  const entrant = fc.record({ label, strategy: fc.constantFrom('random', 'greedy') });
  const resolved = async (inputs) => (await resolveEntrants(inputs, { baseDir: '.' })).entrants;
  const property = fc.asyncProperty(fc.array(entrant, { maxLength: 5 }), fc.nat(2), async (inputs, skipped) => {
    const entrants = (await resolved(inputs)).slice(skipped);
    expect(await resolved(entrants.map(entrantWord))).toEqual(entrants);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
  expect((await resolved(['random', 'random', 'random'])).map(entrantWord)).toEqual(['random', 'random', 'random']);
});

test.each([
  ['"a=b"=random', 'a=b', 'random'],
  ['"v2: \\"x\\"" = heuristic:pips=1', 'v2: "x"', 'heuristic:pips=1'],
  ['"a("=exec:sh b', 'a(', 'exec:sh b'],
  ['" a\\n"=random', ' a\n', 'random'],
  ['"a"=random', 'a', 'random'],
  ['"a"=c.js', 'a', 'c.js'],
  ['"a\\n(b)"=random', 'a\n(b)', 'random'],
  // These were read so before a label could be JSON.
  ['""=random', '""', 'random'],
  ['"a\\q"=random', '"a\\q"', 'random'],
  ['"a" b=random', '"a" b', 'random'],
  ['"a=exec:env "="', '"a', 'exec:env "="'],
  ['"a:b"=c.js', undefined, '"a:b"=c.js'],
])('%s has the label %j', (typed, label, text) => {
  const read = readEntrant(typed, scratch({ '"a:b"=c.js': '', 'c.js': '' }));
  expect([read.label, read.text]).toEqual([label, text]);
});

test('a label in quotes may be longer than an entrant, but not bad JSON', () => {
  const label = 'a'.repeat(5000);
  expect(readEntrant(entrantWord({ label, spec: 'random' }), '.').label).toBe(label);
  expect(() => readEntrant('"a:\\q"=random', '.')).toThrow('JSON string');
  expect(() => parseArguments(COMMAND, ['--seed:=abc'])).toThrow('What follows --seed:= must be a JSON string');
});
