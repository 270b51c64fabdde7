import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capicu, scratch, startCapicu } from '../support/cli.js';

const MATCH = 'match pip-dump random --games 100 --workers 1 --out run';
const statusIn = (cwd) => JSON.parse(readFileSync(join(cwd, 'run/run.json'), 'utf8')).status;

test('the result is printed before the report is written, whose failure still fails the command', async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'run/report.html.tmp'), { recursive: true });
  const { status, stdout, stderr } = await capicu(MATCH, cwd);
  expect(stdout).toContain('100 games of quinientos');
  expect(stderr).toMatch(/report\.html/);
  expect(stderr).not.toContain('Results are in');
  expect([status, statusIn(cwd)]).toEqual([1, 'failed']);
});

test('a reader that has gone leaves the run finished, with its report', async () => {
  const cwd = scratch();
  const { child, done } = startCapicu(MATCH, cwd);
  child.stdout.destroy();
  expect((await done).status).toBe(0);
  expect(statusIn(cwd)).toBe('finished');
  expect(readFileSync(join(cwd, 'run/report.html'), 'utf8')).toMatch(/<\/html>\n$/);
});
