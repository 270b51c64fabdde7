import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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
