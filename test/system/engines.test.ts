import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { capicu, COMMAND, scratch, start } from '../support/cli.js';
import { resultsIn } from '../support/runs.js';

const FILES = {
  'own.js': 'export default { create: () => ({ choose: (view) => view.move(0) }) };',
  'weights.js': `import { weighingBot } from 'capicu';
    export default { create: () => weighingBot({ pips: 1, double: 8 }) };`,
  'best.json': JSON.stringify({ format: 1, strategy: 'heuristic', params: { pips: 3 } }),
};

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'run/run.json'), 'utf8'));

async function played(command, run = capicu) {
  const folder = scratch(FILES);
  const output = await run(`${command} --no-report --out run`, folder);
  expect(output.status, output.stderr).toBe(0);
  return { ...output, ...manifestIn(folder), folder, files: resultsIn(folder, 'run') };
}

test.each([
  ['greedy heuristic --preset fives --per-game', 'kernel', undefined],
  ['./best.json ./weights.js', 'kernel', undefined],
  ['own=./own.js random', 'plain', ['own chooses in code of its own']],
  ['greedy random --preset five-up', 'kernel', undefined],
  ['greedy random --preset cuban', 'plain', ['the kernel does not play max-pip=9']],
  ['greedy random --per-round', 'plain', ['--per-round needs every round']],
  ['greedy random --record 2', 'both', ['--record needs every turn of the games that it keeps']],
])('run.json names the engine of match %s', async (words, ...expected) => {
  const { engine, plainBecause, stderr } = await played(`match ${words} --games 20 --workers 1`);
  expect([engine, plainBecause]).toEqual(expected);
  expect(stderr).not.toContain('Warning');
});

test("variants that share the kernel give the plain engine's files", async () => {
  const command = 'variants heuristic random --vary capicu-bonus=0,200 --vary target=100,200 --games 600 --per-game';
  const [inLanes, plain] = await Promise.all([played(command), played(`${command} --per-round`)]);
  expect([inLanes.engine, plain.engine]).toEqual(['kernel', 'plain']);
  expect(plain.files).toEqual({ ...inLanes.files, 'rounds.csv': expect.any(String) });
});

const HINDRANCES = [
  ['without SIMD', 'exec "$0" --no-enable-sse4-1 "$@"', process.arch === 'x64'],
  ['with little address space', 'ulimit -v 8000000 && exec "$0" "$@"', process.platform === 'linux'],
];

describe.each(HINDRANCES.filter(([, , applies]) => applies))('%s, plain code warns once', (_, script) => {
  const hindered = (command, folder) =>
    start('/bin/sh', ['-c', script, process.execPath, COMMAND, ...command.split(' ')], folder).done;
  const ONE_WARNING = [expect.stringContaining('kernel could not start')];
  const warningsIn = ({ stderr }) => stderr.match(/^Warning.*/gm);

  test.each([
    'heuristic random --games 200 --chunk-sets 10',
    'monte-carlo:samples=20 greedy --games 4',
    'learned greedy --games 20',
    'learned greedy --preset fives --games 20',
    'monte-carlo:samples=20 expert:budget=40 --preset fives --games 4',
  ])('and plays the same match %s', async (words) => {
    const command = `match ${words} --per-game --workers 2`;
    const [usual, plain] = await Promise.all([played(command), played(command, hindered)]);
    expect(plain.files).toEqual(usual.files);
    expect(warningsIn(plain)).toEqual(ONE_WARNING);
    expect(plain.engine).toBe('plain');
    expect(plain.plainBecause).toEqual(expect.arrayContaining(ONE_WARNING));
  });

  test('and gives the same analysis', async () => {
    const { folder } = await played('match greedy random --preset fives --games 2 --record all --workers 1');
    const command = 'analyze run/games.jsonl --samples 20';
    const [usual, plain] = await Promise.all([capicu(command, folder), hindered(command, folder)]);
    expect(plain).toMatchObject({ status: 0, stdout: usual.stdout });
    expect([warningsIn(usual), warningsIn(plain)]).toEqual([null, ONE_WARNING]);
  });
});
