import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { readCsv, ROOT, scratch, start } from '../support/cli.js';
import { serve, visit } from '../support/page.js';

const NOT_IN_A_CLONE = ['.git', 'dist', 'node_modules', 'results'];
const TSC = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext'];
const QUIET = ['--no-audit', '--no-fund', '--prefer-offline'];

const USER_FILES = {
  'package.json': '{"name": "my-bots", "private": true, "type": "module"}',
  'my-bot.ts': `
    import { defineStrategy } from 'capicu';
    export default defineStrategy({
      name: 'heavy',
      params: { weight: { default: 1, min: 0, max: 2 } },
      create: (params) => ({ choose: (view) => view.best((move): number => params.weight * view.pips(move)) }),
    });`,
  'study.ts': `
    import { match } from 'capicu';
    const result = await match({ entrants: ['./my-bot.ts', 'random'], games: 200, perGame: false });
    const games: number = result.games;
    console.log(games);`,
  'wrong.ts': `
    import { defineStrategy } from 'capicu';
    export default defineStrategy({ create: () => ({ choose: (view) => view.hiddenTiles }) });`,
};

async function succeed(program, args, cwd) {
  const { status, stdout, stderr } = await start(program, args, cwd).done;
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

// A repository of the working tree as it stands, so that changes are tested before they are committed.
let repository;
beforeAll(async () => {
  repository = mkdtempSync(join(tmpdir(), 'capicu-repository-'));
  cpSync(ROOT, repository, { recursive: true, filter: (path) => !NOT_IN_A_CLONE.includes(relative(ROOT, path)) });
  const settings = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await succeed('git', ['init'], repository);
  await succeed('git', ['add', '.'], repository);
  await succeed('git', [...settings, 'commit', '-m', 'Snapshot'], repository);
});
afterAll(() => rmSync(repository, { recursive: true, force: true }));

async function freshClone() {
  const clone = join(scratch(), 'a clone');
  await succeed('git', ['clone', repository, clone]);
  return clone;
}

async function expectUsersStrategyToWin(command, folder) {
  await succeed(command, ['match', './my-bot.ts', 'random', '--games', '1000', '--out', 'run'], folder);
  const [bot] = readCsv(folder, 'run/summary.csv');
  expect(bot).toMatchObject({ entrant: './my-bot.ts', games: 1000 });
  expect(bot.win_rate_low).toBeGreaterThan(0.5);
}

async function expectWholeGamesAtTheTable(command, folder) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { url } = await serve(['--with', './my-bot.ts'], folder, command);
  for (const preset of ['quinientos', 'fives']) {
    const visitor = await visit(browser, url);
    await visitor.deal({ preset, seed: '7' });
    await visitor.playOn();
    const { rules, seats } = await visitor.expectReplay();
    expect([rules.preset, seats[0], seats[1]]).toEqual([preset, 'You', './my-bot.ts']);
  }
}

test('npm start plays a match in a fresh clone, and leaves no change for git to see', async () => {
  const clone = await freshClone();
  expect(await succeed('npm', ['start'], clone)).toContain('pip-dump');
  const [run] = readdirSync(join(clone, 'results')).filter((name) => name.startsWith('match'));
  expect(readCsv(clone, 'results', run, 'summary.csv')[0].win_rate_low).toBeGreaterThan(0.6);
  expect(await succeed('git', ['status', '--porcelain'], clone)).toBe('');
});

test('the packed package gives a command, a table, a library and their types', async () => {
  const user = scratch(USER_FILES);
  await succeed('npm', ['pack', '--pack-destination', user], await freshClone());
  const tarball = readdirSync(user).find((name) => name.endsWith('.tgz'));
  await succeed('npm', ['install', ...QUIET, `./${tarball}`], user);
  expect(existsSync(join(user, 'node_modules/capicu/test'))).toBe(false);
  await expectUsersStrategyToWin(join(user, 'node_modules/.bin/capicu'), user);
  await expectWholeGamesAtTheTable(join(user, 'node_modules/.bin/capicu'), user);

  const { stdout: faults } = await start(process.execPath, [...TSC, 'my-bot.ts', 'study.ts', 'wrong.ts'], user).done;
  expect(faults.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.ts.*hiddenTiles/)]);

  await succeed(join(ROOT, 'node_modules/.bin/esbuild'), ['study.ts', '--outfile=study.js'], user);
  expect(await succeed(process.execPath, ['study.js'], user)).toBe('200\n');
});

test('installed from a git URL, it plays a strategy kept outside the project', async () => {
  const user = scratch({ 'package.json': USER_FILES['package.json'] });
  await succeed('npm', ['install', ...QUIET, `git+${pathToFileURL(repository)}`], user);
  const elsewhere = scratch({ 'my-bot.ts': USER_FILES['my-bot.ts'] });
  await expectUsersStrategyToWin(join(user, 'node_modules/.bin/capicu'), elsewhere);
});
