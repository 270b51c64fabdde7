import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { buildWeb } from '../../scripts/build-web.js';
import { launchChromium } from '../support/browser.js';
import { capicu, ROOT, scratch } from '../support/cli.js';
import { serveFolder, serveTable } from '../support/table.js';

const model = (name) => readFileSync(join(ROOT, `strategies/models/${name}.json`));
const FIRST = 'create: () => ({ choose: (view) => view.move(0) })';

const FILES = {
  'bots/bot.ts': `import { defineStrategy } from 'capicu';
    import weights from './weights.json';
    import { pipsOf } from '../private-lib/pips.cjs';
    const process: number = await Promise.resolve(1); // not Node's, and neither is this __dirname
    export default defineStrategy({
      description: 'Weighs pips',
      params: { w: { default: 1 }, noise: 2 },
      defaults: (rules) => ({ W: rules.players === 2 ? -1 : 3 }),
      create: ({ w, noise }) => ({
        choose: (view, random) => view.best((move) => process * w * weights.pips * pipsOf(view, move) + noise * random.int(5)),
      }),
    });`,
  'bots/weights.json': '{ "pips": 0.5 }',
  'private-lib/pips.cjs': 'exports.pipsOf = (view, move) => view.tile(move)[0] + view.tile(move)[1];',
  'bots/wrap.ts': `export default {
    params: { base: { type: 'strategy', default: './bot.ts:noise=9' }, pips: -1, budget: -5 },
    create: (params, rules) => params.base.create(params, rules),
  };`,
  'bots/judge.ts': `import { learned } from 'capicu/bots';
    export default {
      params: { model: { type: 'model' } },
      defaults: (rules) => ({ model: rules.players === 2 ? '../fives/model.json' : 'partnership' }),
      create: (params, rules) => learned.create(params, rules),
    };`,
  'bots/old.cjs': `Object.defineProperty(exports, '__esModule', { value: true });
    const { weighingBot } = require('capicu/game');
    exports.default = { create: () => typeof process === 'undefined' || process.pid ? weighingBot({ pips: -1 }) : null };`,
  'bots/throws.ts':
    "export default {\n  create: () => ({\n    choose(): never {\n      throw new Error('No idea');\n    },\n  }),\n};",
  'books/club.playbook': '# Not for the site\nbase ../private-lib/under.playbook\nlong = 60 times open_held',
  'private-lib/under.playbook': 'base heuristic\nhit = 100 for each end if end_next_lacks',
  'fives/model.json': model('fives'),
  'pairs.json': model('partnership'),
  'tuned/best.json': JSON.stringify({ format: 1, strategy: '../bots/bot.ts', params: { noise: 1e-7 } }),
};

const BOTH = [
  './bots/bot.ts',
  'mine=./bots/bot.ts:w=-2',
  './bots/wrap.ts',
  './bots/wrap.ts:base=heuristic',
  './bots/wrap.ts:base=(./bots/wrap.ts:base=greedy)',
  './bots/judge.ts',
  './bots/old.cjs',
  'books/club.playbook:long=-40',
  'monte-carlo:samples=5,rollout=books/club.playbook',
  'tuned/best.json',
  'monte-carlo:samples=5',
  'monte-carlo:samples=3,rollout=(./bots/bot.ts:noise=0)',
  'monte-carlo:samples=5,rollout=./bots/old.cjs',
  'master:budget=200',
];
const GAMES = {
  quinientos: [...BOTH, './pairs.json', './bots/wrap.ts:base=(master:budget=200,model=./pairs.json)'],
  fives: [...BOTH, 'fives/model.json', 'master:budget=200,model=fives/model.json', 'learned:model=fives'],
};
const ENTRANTS = [...new Set(Object.values(GAMES).flat()), './bots/throws.ts'];

let cwd, browser, table, playThere;

/** Opens a page of the test's own among a site's files, with that site's headers. */
async function openProbe(url) {
  const site = await fetch(`${url}table.json`);
  const { guests } = await site.json();
  const policy = site.headers.get('content-security-policy');
  const context = await browser.newContext();
  await context.route(`${url}probe/**`, (route) =>
    route.fulfill({
      path: join(cwd, route.request().url().slice(url.length)),
      headers: policy ? { 'content-security-policy': policy } : {},
    }),
  );
  const page = await context.newPage();
  await page.goto(`${url}probe/index.html`);
  return (entrant, record) =>
    page.evaluate((args) => globalThis.worker.play(...args), [guests[ENTRANTS.indexOf(entrant)], url, record]);
}

async function recordOf(entrant, preset) {
  const out = join(scratch(), 'run');
  const options = `--preset ${preset} --rule target=200 --games 2 --record 1 --workers 1 --no-report --out ${out}`;
  const { status, stderr } = await capicu(['match', entrant, 'random', ...options.split(' ')], cwd);
  expect(status, stderr).toBe(0);
  return JSON.parse(readFileSync(join(out, 'games.jsonl'), 'utf8'));
}

beforeAll(async () => {
  cwd = mkdtempSync(join(tmpdir(), 'capicu-'));
  for (const [name, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  await buildWeb(join(ROOT, 'test/fixtures/guest-page'), join(cwd, 'probe'));
  browser = await launchChromium();
  table = await serveTable(['--with', ...ENTRANTS], cwd);
  playThere = await openProbe(table.url);
});

afterAll(async () => {
  await Promise.all([browser?.close(), table?.stop()]);
  rmSync(cwd, { recursive: true, force: true });
});

test.each(Object.entries(GAMES).flatMap(([preset, entrants]) => entrants.map((entrant) => [entrant, preset])))(
  '%s plays the game of %s that it plays in a match',
  async (entrant, preset) => {
    const record = await recordOf(entrant, preset);
    expect(await playThere(entrant, record)).toEqual(record.rounds);
  },
);

test('guests play from an export under a sub-path, which holds no path of this machine', async () => {
  expect(await capicu(['play', '--export', 'site', '--with', ...ENTRANTS], cwd)).toMatchObject({ status: 0 });
  const site = await serveFolder(join(cwd, 'site'));
  onTestFinished(site.stop);
  const record = await recordOf('./bots/judge.ts', 'fives');
  expect(await (await openProbe(site.url))('./bots/judge.ts', record)).toEqual(record.rounds);
  for (const { url } of JSON.parse(readFileSync(join(cwd, 'site/table.json'), 'utf8')).guests) {
    const code = readFileSync(join(cwd, 'site', url), 'utf8');
    for (const folder of [cwd, ROOT, 'private-lib', 'tuned/', 'Not for the site']) expect(code).not.toContain(folder);
  }
});

test("a throw names the user's file and line", async () => {
  expect(await playThere('./bots/throws.ts', { seats: [] })).toBe('No idea (throws.ts:4)');
});

test.each(['fives/model.json', 'master:budget=200,model=fives/model.json'])(
  '%s says so when the rules are not for its model',
  async (entrant) => {
    expect(await playThere(entrant, { seats: [] })).toMatch(/cannot play these rules: it knows games of 2 players/);
  },
);

test.each([
  ['exec:python3 bot.py', '', /needs a program, which a browser cannot run\. Record/],
  ['./bot.js', "export default { exec: 'node -v' };", /needs a program/],
  ['monte-carlo:rollout=(exec:node -v)', '', /needs a program/],
  ['greedy+random', '', /names partners.*--with A B/],
  [
    './bot.js',
    `\nimport { EOL } from 'node:os';\nexport default { EOL, ${FIRST} };`,
    /bot\.js:2 imports node:os, which only Node/,
  ],
  ['./bot.js', `const fs = require('fs');\nexport default { fs, ${FIRST} };`, /bot\.js:1 imports fs/],
  [
    './bot.js',
    `export const load = (name) => require(name);\nexport default { load, ${FIRST} };`,
    /bot\.js:1 uses require/,
  ],
  ['./bot.js', `export default { ${FIRST},\nhere: __dirname };`, /bot\.js:2 uses __dirname.*import any data/],
  ['./bot.js', `export default { here: import.meta.url, ${FIRST} };`, /uses import\.meta/],
  ['./bot.js', `export default { loud: process.env.LOUD, ${FIRST} };`, /uses process/],
  ['./bot.js:w=2', `export default { ${FIRST} };`, /has no parameter "w"/],
  ['master:model=five', '', /Unknown model "five"/],
  ['./lost.ts', '', /Cannot read the strategy \.\/lost\.ts/],
])('--with %s is refused (%#)', async (entrant, code, message) => {
  const result = await capicu(['play', '--export', 'site', '--with', entrant], scratch({ 'bot.js': code }));
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
