import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const textOf = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const { engines } = JSON.parse(textOf('package.json'));

test('engines admits just the versions of Node that every run-time package does', () => {
  const ranges = Object.entries(JSON.parse(textOf('package-lock.json')).packages)
    .filter(([path, { dev, engines }]) => path !== '' && !dev && engines?.node)
    .map(([, { engines }]) => engines.node);
  for (let major = 16; major < 40; major++) {
    for (let minor = 0; minor < 30; minor++) {
      const admits = (range) => semver.satisfies(`${major}.${minor}.0`, range);
      expect(admits(engines.node), `${major}.${minor}`).toBe(ranges.every(admits));
    }
  }
});

test('the build is text and pictures alone, with nothing compiled for one version of V8', () => {
  const files = readdirSync(join(ROOT, 'dist'), { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  expect(files.map(({ name }) => name).filter((name) => !/\.(js|ts|md|html|css|svg|built)$/.test(name))).toEqual([]);
});

test.each([
  [
    'web/licenses.md',
    ['@codemirror/view', '@exodus/bytes', 'comlink', 'csv-stringify', 'preact', 'seedrandom', 'valibot'],
  ],
  ['vendor/vega.LICENSE.md', ['vega', 'vega-lite', 'vega-util', 'd3-scale']],
])('%s has the terms of every package in its bundle', (file, packages) => {
  const sections = textOf('dist', file)
    .split(/^## (?=\S+ \(.*\)$)/m)
    .slice(1);
  expect(sections.map((section) => section.split(' ')[0])).toEqual(expect.arrayContaining(packages));
  for (const section of sections) expect(section).toMatch(/permission|redistribution/i);
});
