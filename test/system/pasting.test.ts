/* global document */
// Printed commands, copied as a person copies them and typed into real shells.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { learn, variants } from '../../dist/src/index.js';
import { commandLine } from '../../dist/src/output/command-words.js';
import { reportPage } from '../../dist/src/output/report/page.js';
import { launchChromium } from '../support/browser.js';
import { capicu, scratch } from '../support/cli.js';
import { anyText, argumentsOf, argumentText, paste, SHELLS } from '../support/shells.js';

const FIRST =
  'export default { params: { mood: { default: "a", choices: ["a", "", "b\\t! c"] } }, create: () => ({ choose: (view) => view.move(0) }) };';
/** What it says depends on every move before it. */
const FAILING = `export default { create: (_, rules) => { let seen = ''; return { choose(view) {
  for (let move = 0; move < view.moveCount; move++) seen += view.notation(view.move(move));
  if (seen.length > 150) throw new Error(seen);
  return view.move(0);
} }; } };`;
const reproduction = (text) => /To reproduce it: (.*)/.exec(text)[1];
const thrown = (text) => /[\d@-]{150,}/.exec(text)[0];

test.each(Object.keys(SHELLS))('%s reads back any words', async (shell) => {
  const cases = fc.sample(fc.array(fc.oneof(argumentText, fc.constant('')), { maxLength: 4 }), {
    seed: 1,
    numRuns: 300,
  });
  expect(await argumentsOf(cases.map(commandLine), shell)).toEqual(cases);
});

test("a click on a report's command, and Ctrl-C, copy it exactly", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const words = fc.array(
    argumentText.map((text) => text.replace(/\n+$/, '')),
    { minLength: 40, maxLength: 40 },
  );
  for (const command of fc.sample(words, { seed: 2, numRuns: 8 }).map(commandLine)) {
    await page.setContent(await reportPage({ heading: '', verdict: '', version: '', charts: [], tables: [], command }));
    await page.click('pre');
    await page.keyboard.press('ControlOrMeta+C');
    await page.setContent('<textarea></textarea>');
    await page.press('textarea', 'ControlOrMeta+V');
    expect(await page.evaluate(() => document.querySelector('textarea').value)).toBe(command);
  }
});

test.each([
  ['match', 'sh', (a, b) => ({ entrants: [a, b], games: 8 })],
  ['tournament', 'interactive bash', (a, b) => ({ entrants: [a, b, 'greedy', 'greedy'], games: 8 })],
  ['variants', 'bash', (a, b) => ({ entrants: [a, b], games: 8, vary: 'target=50,100' })],
  ['tune', 'dash', (a, b) => ({ entrants: { ...b, strategy: 'heuristic' }, against: a, budget: 1000, params: 'pips' })],
  ['learn', 'sh', (a, b) => ({ against: [a, b], rounds: 100, games: 8 })],
])("%s's command gives the same result in %s", async (command, shell, options) => {
  const seed = [...command].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  for (const [text, first, second, name] of fc.sample(fc.tuple(anyText, anyText, anyText, argumentText), {
    seed,
    numRuns: 2,
  })) {
    const folder = `-${name.replaceAll('\\', '')}`;
    const a = { label: first, strategy: './bot.js', params: { mood: 'b\t! c' } };
    const experiment = {
      command,
      seed: text,
      workers: 1,
      report: false,
      ...options(a, { label: second, strategy: 'random' }),
    };
    const cwd = scratch({ [`${folder}/bot.js`]: FIRST, [`${folder}/a.json`]: JSON.stringify(experiment) });
    const { stdout, stderr } = await capicu(['run', `./${folder}/a.json`, '--json'], cwd);
    expect(stdout, stderr).not.toBe('');
    await paste(`${JSON.parse(stdout).command} --json --no-report --workers 1 > again.json`, cwd, shell);
    expect(readFileSync(join(cwd, 'again.json'), 'utf8')).toBe(stdout);
  }
});

test("analyze's suggestion weighs the same turn, with the same policy", async () => {
  const cwd = scratch();
  await capicu('match random random --games 2 --record 1 --rule target=50 --no-report --out o', cwd);
  const file = "-it's\t!.jsonl\n";
  writeFileSync(join(cwd, file), readFileSync(join(cwd, 'o/games.jsonl')));
  const options = ['--with', '"a=b"=pip-dump', '--seed', ' x\r\ny', '--samples', '256', '--top', '1'];
  const { stdout } = await capicu(['analyze', ...options, '--', file], cwd);
  const pasted = await paste(/capicu analyze .*\n.*/.exec(stdout)[0], cwd);
  const direct = await capicu(
    ['analyze', ...options, ...stdout.match(/--game \d+ --round \d+ --turn \d+/)[0].split(' '), '--', file],
    cwd,
  );
  expect(pasted).toMatchObject({ status: 0, stdout: direct.stdout });
  expect(pasted.stdout).toContain('a=b');
});

test.each([
  ['adapted models', 'variants learned ./bad.js --vary capicu-bonus=0,200 --adapt 2000 --games 4', 'adapted-1.json'],
  ["the base's model", 'variants learned ./bad.js --vary capicu-bonus=0 --games 4', 'model=quinientos'],
  ['a model in training', 'learn --rounds 300 --against ./bad.js', 'model.partial.json'],
  ['a time limit', 'match ./bad.js random --move-timeout 7', '--move-timeout 7'],
])('a fault that involves %s is met again', async (what, command, named) => {
  const spared = what === "the base's model" ? "rules['capicu-bonus'] === 0 && seen.length" : 'seen.length';
  const cwd = scratch({ 'bad.js': FAILING.replace('seen.length', spared) });
  const { stderr } = await capicu([...command.split(' '), '--seed', 'a\n!\tb', '--out', 'my run'], cwd);
  expect(reproduction(stderr)).toContain(named);
  expect(thrown((await paste(reproduction(stderr), cwd)).stderr)).toBe(thrown(stderr));
});

test.each([
  ['variants', variants, { entrants: ['learned', './bad.js'], vary: 'capicu-bonus=0', adapt: 300, games: 4 }],
  ['learn', learn, { against: './bad.js', rounds: 300 }],
])('with no folder for its models, %s gives its own command', async (name, study, options) => {
  const baseDir = scratch({ 'bad.js': FAILING });
  const absolute = JSON.parse(JSON.stringify(options).replace('./bad.js', join(baseDir, 'bad.js')));
  const { message } = await study({ ...absolute, seed: 'x', workers: 1 }).catch((error) => error);
  expect(reproduction(message)).toMatch(`capicu ${name} `);
  expect(thrown((await paste(reproduction(message), baseDir)).stderr)).toBe(thrown(message));
});
