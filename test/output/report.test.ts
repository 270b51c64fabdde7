import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { match, tournament, tune, variants } from '../../dist/src/index.js';
import { wrapped } from '../../dist/src/output/report/lettering.js';
import { printable } from '../../dist/src/output/table.js';
import { scratch } from '../support/cli.js';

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
