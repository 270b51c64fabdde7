import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readValue } from '../../dist/src/core/bots/params.js';
import { readModel } from '../../dist/src/core/learning/model-file.js';
import { readRecords } from '../../dist/src/core/records/text.js';
import { readRules } from '../../dist/src/core/rules/rules.js';
import { readInteger, readNumber } from '../../dist/src/core/text/values.js';
import { readAxes } from '../../dist/src/studies/variants/grid.js';
import { ROOT, scratch } from '../support/cli.js';
import { runCommand } from '../support/in-process.js';

const games = (typed) => readInteger(typed, 'games', 0, 1e9);
const BOTH = '1.000 may mean 1,000 or 1. Write 1000 if the dot separates thousands, or 1 if it is a decimal point.';

test.each([
  ['1.000', BOTH],
  ['1.500', '1.500 may mean 1,500 or 1.5. Write 1500 if the dot separates thousands, since 1.5 is not whole.'],
  [1.234, '1.234 may mean 1,234 or 1.234.'],
  [' 10.000k', '10.000k may mean 10,000,000 or 10,000. Write 10000000 if the dot separates thousands, or 10000 if'],
  ['1.000.000', '1.000.000 has dots between its thousands. Write 1000000 or 1,000,000.'],
])('%j is refused as a whole number, with its readings', (typed, message) => {
  expect(() => games(typed)).toThrow(`games must be a whole number, and ${message}`);
});

test('a number with one reading keeps it', () => {
  const typed = ['10.0', '1.5k', '1e4', '1,000', '0.500k', '1.000e3', '1000.000', '1.0000'];
  expect(typed.map(games)).toEqual([10, 1500, 10_000, 1000, 500, 1000, 1000, 1]);
  expect(['0.500', '1.000'].map((real) => readNumber(real, 'care', 0, 2))).toEqual([0.5, 1]);
  expect(readValue('care', { type: 'number' }, '1.000')).toBe(1);
  expect(readValue('care', { type: 'choice', choices: [0.5, 1] }, '1.000')).toBe(1);
});

const MODEL = readFileSync(join(ROOT, 'strategies/models/quinientos.json'), 'utf8');

test.each([
  ['a switch', () => readRules({ target: '1.000' })],
  ['a switch with choices', () => readRules({ players: '1.000' })],
  ['round-bonuses', () => readRules({ 'round-bonuses': '50/1.000' })],
  ["a bonus's points", () => readRules({ bonuses: ['big=1.000 on out'] })],
  ["a bonus's condition", () => readRules({ bonuses: ['big=5 on out if own_score > 1.000'] })],
  ['a varied value', () => readAxes('target=500,1.000')],
  ["a range's end", () => readAxes('target=1.000..2.000')],
  ["a range's step", () => readAxes('target=100..3000:1.000')],
  ['an integer parameter', () => readValue('samples', { type: 'integer' }, '1.000')],
  ['a choice of whole numbers', () => readValue('samples', { type: 'choice', choices: [1, 1000] }, '1.000')],
  ['a model', () => readModel(MODEL.replace(/"rounds": \d+/, '"rounds": 1.000'))],
])('it is refused in %s', (_, read) => {
  expect(read).toThrow(BOTH);
});

test("a record's text is left alone, and a model's comment is named", () => {
  const [{ record }] = readRecords('{"seed": "a \\" 1.000", "seconds": 1.234, "share": 0.500}');
  expect(record).toEqual({ seed: 'a " 1.000', seconds: 1.234, share: 0.5 });
  expect(() => readModel(MODEL.replace('\n', '\n// mine\n'))).toThrow('Remove the // comment on line 2.');
});

test.each([
  ['match pip-dump random --games 1.000', ''],
  ['advise --hand 6-6,6-5,6-4,6-3,6-2,6-1,6-0 --scores 0,1.000', ''],
  ['run a.yaml', 'a.yaml:3: '],
  ['rules --preset a.json', 'a.json:2: '],
  ['match ./best.json random', 'best.json:2: '],
  ['replay a.jsonl', 'a.jsonl, line 1'],
])('capicu %s refuses it', async (command, place) => {
  const folder = scratch({
    'a.yaml': 'command: match\nentrants: [pip-dump, random]\ngames: 1.000',
    'a.json': '{\n"target": 1.000}',
    'best.json': '{"strategy": "monte-carlo",\n"params": {"samples": 1.000}}',
    'a.jsonl': '{"rules": {"target": 1.000}, "rounds": []}',
  });
  const { status, stderr } = await runCommand(command, folder);
  expect(status).toBe(2);
  expect(stderr).toContain(place);
  expect(stderr).toContain(BOTH);
});
