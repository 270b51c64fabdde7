import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, tune } from '../../../dist/src/index.js';
import { capicu, readCsv, scratch } from '../../support/cli.js';
import { plantedBot } from '../../support/planted.js';
import { resultsIn } from '../../support/runs.js';

const bot = (choose) => `export default { create: () => ({ choose: ${choose} }) };`;
const FILES = {
  'under.playbook': 'heavy = 1 times pips',
  'club.playbook': `# The club's
base ./under.playbook   # ours

doubles = -300 if double   # wrong
repeat  =    0 if open_partner_opened
never   =    7 if round > 9000
`,
  'first.mjs': bot('(view) => view.move(0)'),
  'throws.mjs': bot('() => { throw new Error("oops"); }'),
  'hangs.mjs': bot('() => { for (;;); }'),
  'planted.mjs': plantedBot({ care: { default: 0, min: 0, max: 1 }, idle: { default: 0, min: 0, max: 1 } }, 'care'),
  'fit.yaml': 'command: tune\nentrants: ./club.playbook\nagainst: self\nbudget: 2k\ndiscover: 1\n',
};
const FIT = { entrants: './club.playbook', against: 'pip-dump', budget: 4000, preset: 'dominican', report: false };
const textIn = (...path) => readFileSync(join(...path), 'utf8');

test('the same files on any threads and after any interruptions, within the budget', async () => {
  const baseDir = scratch(FILES);
  const options = { ...FIT, against: ['self', 'greedy+random'], discover: 3, budget: 6000, baseDir };
  const whole = await tune({ ...options, workers: 1, out: 'a' });
  expect(whole.games).toBeLessThanOrEqual(6000);
  expect(whole.games).toBeGreaterThan(5600);
  for (const stop of [1500, 4000, 5200]) {
    const controller = new AbortController();
    const onProgress = ({ games }) => games > stop && controller.abort();
    const part = await tune({ ...options, workers: 2, out: 'b', resume: true, signal: controller.signal, onProgress });
    expect(part.partial).toBe(true);
  }
  const resumed = await tune({ ...options, workers: 2, out: 'b', resume: true });
  expect(resumed.resumedGames).toBeGreaterThan(5000);
  expect(resultsIn(baseDir, 'b')).toEqual(resultsIn(baseDir, 'a'));
  expect([resumed.heading, resumed.verdict]).toEqual([whole.heading, whole.verdict]);
  await expect(tune({ ...options, discover: 4, out: 'b', resume: true })).rejects.toThrow(/discover was 3/);

  const [doubles, , never, ...found] = readCsv(baseDir, 'a/weights.csv');
  expect(doubles).toMatchObject({ line: 'doubles', start: -300 });
  expect(doubles.weight_low).toBeGreaterThan(-300);
  expect(never).toMatchObject({ weight: 7, status: 'idle' });
  expect(whole.verdict).toMatch(/^Tuning helped.*two moves apart.*: never\..*weight of 100 stands for/s);
  const best = textIn(baseDir, 'a/best.playbook');
  expect(best).toMatch(
    /^# The club's\nbase \.\.\/under\.playbook {3}# ours\n\ndoubles = +-?\d+ if double {3}# wrong\n/,
  );
  expect(found.length).toBeGreaterThan(0);
  for (const { line, weight } of found) expect(best).toMatch(RegExp(`# (Avoid|Prefer) .*\n${line} += +${weight} `));
  const { summary } = await match({
    entrants: ['./a/best.playbook', './club.playbook'],
    games: 1000,
    preset: 'dominican',
    baseDir,
  });
  expect(summary[0].win_rate_low).toBeGreaterThan(0.5);
});

test('overrides are the start, and lines outside --params keep their weights', async () => {
  const baseDir = scratch(FILES);
  const entrants = './club.playbook:doubles=50,repeat=20,base=(heuristic:pips=0)';
  const result = await tune({ ...FIT, entrants, params: 'never', out: 'a', baseDir });
  expect(result).toMatchObject({ improved: false, params: { never: 7 } });
  expect(result.weights.map(({ status }) => status)).toEqual(['fixed', 'fixed', 'idle']);
  const start = FILES['club.playbook'].replace('-300', '  50').replace('  0 if', ' 20 if');
  expect(textIn(baseDir, 'a/best.playbook')).toBe(start.replace('./under.playbook', 'heuristic:pips=0'));
});

test("a user's code is an opponent, and its faults are named", async () => {
  const options = { ...FIT, budget: 2000, workers: 1, baseDir: scratch(FILES) };
  const { weights } = await tune({ ...options, against: './first.mjs' });
  expect(weights[0].weight_low).toBeGreaterThan(-300);
  await expect(tune({ ...options, against: './throws.mjs' })).rejects.toThrow(/throws\.mjs failed.*oops/s);
  await expect(tune({ ...options, against: './hangs.mjs', moveTimeout: 0.3 })).rejects.toThrow(/hangs\.mjs .*choose/s);
});

test('a stopped fit goes on against the same opponent, and starts again against one that has changed', async () => {
  const reader = `import { readFileSync } from 'node:fs';
    const sign = Number(readFileSync(new URL('sign.txt', import.meta.url), 'utf8'));
    ${bot('(view) => view.best((move) => sign * view.pips(move))')}`;
  const baseDir = scratch({ ...FILES, 'reader.mjs': reader, 'sign.txt': '1' });
  const warnings = [];
  const options = { ...FIT, against: './reader.mjs', budget: 2000, workers: 1, resume: true, baseDir };
  for (const stop of [300, 900]) {
    const controller = new AbortController();
    const onProgress = ({ games }) => games > stop && controller.abort();
    await tune({
      ...options,
      out: 'a',
      signal: controller.signal,
      onProgress,
      onWarning: (text) => warnings.push(text),
    });
  }
  expect(warnings).toEqual([]);
  writeFileSync(join(baseDir, 'sign.txt'), '-1');
  await tune({ ...options, out: 'a', onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual([expect.stringContaining('the fit starts again')]);
  await tune({ ...options, out: 'b' });
  expect(resultsIn(baseDir, 'a')).toEqual(resultsIn(baseDir, 'b'));
});

test('an experiment file, with its report and JSON', async () => {
  const folder = scratch(FILES);
  const { status, stdout } = await capicu('run fit.yaml --out a --json', folder);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).weights[0].line).toBe('doubles');
  expect(textIn(folder, 'a/report.html')).toMatch(/The fitted weights.*The learning curve/s);
});

test('a search names the parameter that does nothing', async () => {
  const result = await tune({ entrants: './planted.mjs', against: 'random', budget: 5000, baseDir: scratch(FILES) });
  expect(result.noDifference).toEqual(['idle']);
  expect(result.verdict).toContain('idle made no measurable difference');
});
