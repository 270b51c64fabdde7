// The recipe of docs/comparing.md, as it is printed there.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, ROOT, scratch, start } from '../support/cli.js';
import { blocksOf } from '../support/manual.js';

const BOT = `import { defineStrategy } from 'capicu';
import { CARE } from '../lib/care.ts';
export default defineStrategy({
  create: () => ({
    choose: (view, random) =>
      random.float() < CARE ? view.best((move) => view.pips(move)) : view.move(random.int(view.moveCount)),
  }),
});`;
const care = (share) => `export const CARE = ${share};`;

/** The seed is a commit's hash, so all that goes into one is fixed. */
const IDENTITY = Object.entries({ NAME: 'Test', EMAIL: 'test@example.invalid', DATE: '2020-01-01T00:00:00Z' });
const env = {
  ...process.env,
  GIT_CONFIG_GLOBAL: '/dev/null',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => IDENTITY.map(([key, value]) => [`GIT_${role}_${key}`, value])),
  ),
};

test.each([
  ['an unchanged', 0.6, 0, { decision: 'H1', games: 208, sets_split: 104 }],
  ['a better', 1, 0, { decision: 'H1' }],
  ['a much weaker', 0, 3, { decision: 'H0' }],
])('%s bot, whose import says %f, gets status %i', async (_, share, status, sprt) => {
  const cwd = scratch({ 'bots/my-bot.ts': BOT, 'lib/care.ts': care(0.6), '.gitignore': 'node_modules\n' });
  const git = (line) => execFileSync('git', line.split(' '), { cwd, env, encoding: 'utf8' });
  for (const line of ['init -q -b main', 'add .', 'commit -qm First', 'checkout -qb change']) git(line);
  writeFileSync(join(cwd, 'lib/care.ts'), care(share));
  git('commit -qam Change --allow-empty');
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(cwd, 'node_modules/capicu'));
  symlinkSync(COMMAND, join(cwd, 'node_modules/.bin/capicu'));
  writeFileSync(join(cwd, 'gate.sh'), blocksOf('docs/comparing.md').find(({ file }) => file === 'gate.sh').text);

  const ran = await start('sh', ['gate.sh', 'bots/my-bot.ts'], cwd, { env }).done;
  expect(ran.status, ran.stderr).toBe(status);
  expect(JSON.parse(readFileSync(join(cwd, 'gate.json'), 'utf8')).sprt).toMatchObject(sprt);
  expect(readdirSync(cwd).filter((name) => name.startsWith('gate-base'))).toEqual([]);
  expect(git('worktree list').trim().split('\n')).toHaveLength(1);
});
