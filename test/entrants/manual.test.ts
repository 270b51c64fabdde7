import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_INS } from '../../src/entrants/built-ins.js';
import { capicu, readCsv, ROOT, scratch } from '../support/cli.js';

const manual = readFileSync(join(ROOT, 'docs/strategies.md'), 'utf8');
const examples = [...manual.matchAll(/```[jt]s\n\/\/ (\S+)\n(.*?)```/gs)].map(([, name, source]) => [name, source]);

test.each(examples)("the manual's %s plays a match", async (name, source) => {
  const folder = scratch({ [name]: source });
  const { status, stderr } = await capicu(`match ./${name} random --games 2 --workers 1 --out run`, folder);
  expect(status, stderr).toBe(0);
  expect(readCsv(folder, 'run/summary.csv')[0]).toMatchObject({ entrant: `./${name}`, games: 2 });
});

test('the manual lists every built-in strategy', () => {
  for (const { name } of BUILT_INS) expect(manual).toContain(`| \`${name}\``);
});
