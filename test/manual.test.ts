// What the manual says about the repository. test/system/manual.test.ts runs its examples.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_INS } from '../dist/src/core/bots/built-ins.js';
import { ruleOf } from '../dist/src/core/playbook/line.js';
import { parsePlaybook } from '../dist/src/core/playbook/playbook.js';
import { readCsv, ROOT } from './support/cli.js';
import { PAGES, readPage } from './support/manual.js';

const EXPERIMENTS = readdirSync(join(ROOT, 'experiments')).map((file) => basename(file, '.yaml'));

function anchorsOf(page) {
  const headings = readPage(page).match(/(?<=^#+ ).*/gm);
  return headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const broken = [...readPage(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page', () => {
  for (const page of PAGES.slice(1)) expect(readPage('README.md')).toContain(`(${page})`);
});

test('the manual lists every built-in strategy', () => {
  for (const { name } of BUILT_INS) expect(readPage('docs/built-ins.md')).toContain(`| \`${name}\``);
});

test.each(EXPERIMENTS)('the experiment %s has its results and a chart', (name) => {
  const files = readdirSync(join(ROOT, 'results', name));
  expect(files).toEqual(expect.arrayContaining(['chart.svg', expect.stringMatching(/\.csv$/)]));
});

/** Every figure with an interval in an experiment's results, as a fraction and a percentage, at each rounding. */
function estimatesOf(name) {
  const files = readdirSync(join(ROOT, 'results', name)).filter((file) => /^(?!trace).*\.csv$/.test(file));
  const rows = files.flatMap((file) => readCsv(ROOT, 'results', name, file));
  return rows.flatMap((row) =>
    Object.keys(row)
      .filter((key) => `${key}_low` in row)
      .map((key) => [row[key], row[`${key}_low`], row[`${key}_high`]])
      .flatMap((values) => [values, values.map((value) => 100 * value)])
      .flatMap((values) =>
        [0, 1, 2].map((digits) => values.map((value) => Number(Number(value).toFixed(digits))).join()),
      ),
  );
}

test.each(['README.md', 'docs/findings.md'])('each estimate in %s is in the results', (page) => {
  const known = new Set([...EXPERIMENTS, 'calibration'].flatMap(estimatesOf));
  const prose = readPage(page).replace(/```.*?```/gs, '');
  const stated = [...prose.matchAll(/([-+]?[\d.]+)%?\s\(([-+]?[\d.]+)\sto\s([-+]?[\d.]+)\)/g)];
  expect(stated.length).toBeGreaterThan(1);
  expect(stated.filter(([, ...values]) => !known.has(values.map(Number).join())).map(([text]) => text)).toEqual([]);
});

test.each(['quinientos', 'partnership', 'fives'])('the shipped %s model is what its experiment made', (name) => {
  expect(readPage(`strategies/models/${name}.json`)).toBe(readPage(`results/learn-${name}/model.json`));
});

test.each(readdirSync(join(ROOT, 'strategies/playbooks')))(
  'the shipped %s has the lines that its experiment found',
  (file) => {
    const { lines } = parsePlaybook(readPage(`strategies/playbooks/${file}`));
    const found = readCsv(ROOT, 'results', `playbook-${basename(file, '.playbook')}`, 'weights.csv');
    expect(lines.map((line) => [line.weight, ruleOf(line).trim()])).toEqual(
      found.map(({ weight, rule }) => [Number(weight), rule]),
    );
    expect(lines.length).toBeLessThanOrEqual(64);
  },
);
