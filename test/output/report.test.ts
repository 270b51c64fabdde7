import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { match, tournament, tune, variants } from '../../dist/src/index.js';
import { wrapped } from '../../dist/src/output/report/lettering.js';
import { printable } from '../../dist/src/output/table.js';
import { COMMAND, scratch, start } from '../support/cli.js';

const LIST_MODULES = `data:text/javascript,import { Session } from 'node:inspector';
  process.on('exit', () => {
    const session = new Session();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params }) => params.url.endsWith('.js') && console.log(params.url));
    session.post('Debugger.enable');
  })`;

test.each([
  ['match random --games 2', true],
  ['match random --games 2 --no-report', false],
  ['run off.yaml', false],
  ['run negated.yaml', false],
  ['run negated.yaml --report', true],
])('capicu %s: the report is written, and its library loaded: %s', async (args, expected) => {
  const study = 'command: match\nentrants: [random]\ngames: 2\n';
  const cwd = scratch({ 'off.yaml': `${study}report: false`, 'negated.yaml': `${study}no-report: true` });
  const words = ['--import', LIST_MODULES, COMMAND, ...args.split(' '), '--workers', '1', '--out', 'run'];
  const { status, stdout } = await start(process.execPath, words, cwd).done;
  expect(status).toBe(0);
  expect(readdirSync(join(cwd, 'run')).includes('report.html')).toBe(expected);
  expect(stdout.includes('vega')).toBe(expected);
});

test('a match that is extended without a report does not keep the old one', async () => {
  const options = { entrants: ['random'], workers: 1, out: scratch(), resume: true };
  await match({ ...options, games: 2 });
  await match({ ...options, games: 4, report: false });
  expect(readdirSync(options.out)).not.toContain('report.html');
});

test.each([
  ['match', match, { sprt: '0,10' }],
  ['tournament', tournament, {}],
  ['variants', variants, { vary: 'capicu-bonus=0', equalLength: true }],
  ['tune', tune, { entrants: 'heuristic', against: 'random', budget: 20_000 }],
])('%s, stopped after one deal set, still has a report with no broken figure', async (_, study, options) => {
  const [out, stop] = [scratch(), new AbortController()];
  const controls = { signal: stop.signal, onProgress: () => stop.abort() };
  await study({ entrants: ['greedy', 'random'], workers: 1, chunkSets: 1, out, ...options }, controls);
  const page = readFileSync(join(out, 'report.partial.html'), 'utf8');
  expect(page).toContain('<h1>So far: ');
  expect(page).toContain('<svg');
  expect(page).not.toMatch(/NaN|undefined|Infinity|null/);
});

test('a label is wrapped to a few short lines, and loses nothing unless it is very long', () => {
  const bare = (text) => text.replace(/\s/g, '');
  const property = fc.property(fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }), (label) => {
    const lines = wrapped(label, 30);
    expect(lines.length).toBeLessThanOrEqual(5);
    for (const line of lines) expect(stringWidth(line)).toBeLessThanOrEqual(30);
    if (!lines.includes('…')) expect(bare(lines.join(''))).toBe(bare(printable(label)));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
