import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, readPlaybook } from '../../dist/src/index.js';
import { capicu, readCsv, scratch } from '../support/cli.js';
import { expectAsLocal, startRedis, startRun, startWorker } from '../support/queue.js';

const UNDER = 'base heuristic:pips=0\nhit = 100 for each end if end_next_lacks';
const FILES = {
  'club.playbook': '# Ours\nbase lib/best.json\nlong = 60 times open_held',
  'lib/best.json': JSON.stringify({ format: 1, strategy: './under.PLAYBOOK', params: { hit: 50 } }),
  'lib/under.PLAYBOOK': UNDER,
};
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

test('a playbook on a chain of bases plays in the kernel, as one file of the same lines does', async () => {
  const flat = `${UNDER.replace('100', '50')}\nlong = 30 times open_held`;
  const code = `import { readPlaybook } from 'capicu';\nexport default readPlaybook(${JSON.stringify(flat)});`;
  const cwd = scratch({ ...FILES, 'flat.playbook': Buffer.from(`\ufeff${flat}`, 'utf16le'), 'flat.js': code });
  const runs = [];
  for (const entrant of ['club.playbook:long=30', './flat.playbook', './flat.js']) {
    const out = `run-${runs.length}`;
    await match({ entrants: [`a=${entrant}`, 'greedy'], games: 400, out, report: false, baseDir: cwd });
    runs.push([readJson(cwd, out, 'run.json').engine, readCsv(cwd, out, 'scores.csv')]);
  }
  expect(runs).toEqual(Array(3).fill(['kernel', runs[0][1]]));
});

test('a run resumes with other comments and spacing, but not with another line or base', async () => {
  const cwd = scratch(FILES);
  const run = () => capicu('match club.playbook greedy --games 100 --no-report --out run --resume', cwd);
  await run();
  writeFileSync(join(cwd, 'club.playbook'), 'base ./lib/best.json\r\n\r\nLONG=60 times (open_held) # Kept\r\n');
  expect(await run()).toMatchObject({ status: 0 });
  writeFileSync(join(cwd, 'lib/under.PLAYBOOK'), UNDER.replace('next', 'prev'));
  expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining("entrant 1's base has changed") });
  writeFileSync(join(cwd, 'club.playbook'), FILES['club.playbook'].replace('open', 'far'));
  expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining('entrant 1 has changed') });
});

const CHAIN = Object.fromEntries([...Array(50).keys()].map((at) => [`${at}.playbook`, `base ${at + 1}.playbook`]));

test.each([
  ['./bot.js', /club\.playbook:2:6: ".\/bot.js" does not go by weights/],
  ['./coded.json', /club\.playbook:2:6: .*bot.js" does not go by weights/],
  ['exec:touch ran', /club\.playbook:2:6: .* does not go by weights/],
  ['monte-carlo:rollout=./bot.js', /club\.playbook:2:6: "monte-carlo" does not go by weights/],
  ['back.playbook', /circle: .\/club.playbook, then .\/back.playbook, then .\/club.playbook/],
  ['0.playbook', /7\.playbook:1:6: bases go at most 8 deep/],
  ['wrong.playbook', /wrong\.playbook:1:10: unknown fact "doubel"/],
  ['notes.playbook', /club\.playbook:2:6: .*saved as notes.playbook.txt/],
])('the base %s is refused, and nothing is run', async (base, message) => {
  const cwd = scratch({
    ...CHAIN,
    'club.playbook': `# Ours\nbase ${base}`,
    'back.playbook': 'base club.playbook',
    'wrong.playbook': 'a = 1 if doubel',
    'notes.playbook.txt': '',
    'bot.js': "import { writeFileSync } from 'node:fs'; writeFileSync('ran', '');",
    'coded.json': '{ "format": 1, "strategy": "./bot.js" }',
  });
  expect(await capicu('match club.playbook random', cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

test('a strategy object is told to be a file', async () => {
  await expect(match({ entrants: [readPlaybook(''), 'random'] })).rejects.toThrow('Save it as a file');
});

test('strategies lists the lines, and says which engine plays them', async () => {
  const cwd = scratch(FILES);
  const { stdout } = await capicu('strategies club.playbook:long=5', cwd);
  expect(stdout).toContain('  long = 5 times open_held\nThe kernel plays it in quinientos.');
  const [listing] = JSON.parse((await capicu('strategies lib/under.PLAYBOOK --preset cuban --json', cwd)).stdout);
  expect(listing).toMatchObject({ base: 'heuristic:pips=0', lines: [{ name: 'hit', weight: 100 }], engine: 'plain' });
  expect((await capicu('strategies --facts')).stdout).toMatch(/^NUMBER_SEAT_lacks +whether/m);
});

test('a worker plays playbooks without --allow-code, as partners and in playouts', async () => {
  const { url } = await startRedis();
  await startWorker(url);
  const args = 'match club.playbook+greedy monte-carlo:samples=4,rollout=./club.playbook --games 8 --per-game';
  await expectAsLocal(startRun(args, url, scratch(FILES)), args, FILES);
});
