import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../node/entrants/support.js';
import { capicu, COMMAND, ROOT, start } from '../support/cli.js';

const QUICK = ['--workers', '1', '--no-report', '--out', 'run'];

const bot = (more = 'pass') => `#!/usr/bin/env python3
import json, os, sys, time
for line in sys.stdin:
    told = json.loads(line)
    open('sent', 'a').write(line)
    ${more}
    print(told['moves'][0]['turn'], flush=True)
`;

const read = (...path) => readFileSync(join(...path), 'utf8');
const jsonLines = (...path) =>
  read(...path)
    .trim()
    .split('\n')
    .map(JSON.parse);

async function played(args, files = {}) {
  const folder = project({ 'bot.py': bot(), ...files });
  const { status, stderr } = await capicu([...args, '--record', 'all', ...QUICK], folder);
  expect(status, stderr).toBe(0);
  const games = new Map(jsonLines(folder, 'run/games.jsonl').map((record) => [record.game, record]));
  return { lines: jsonLines(folder, 'sent'), games };
}

test('lines join the records, through rounds and games with no choice', async () => {
  const rules = ['--preset', 'block', '--rule', 'hand-size=3', '--rule', 'target=25'];
  const entrants = ['random', 'greedy', 'exec:python3 bot.py'];
  const { lines, games } = await played(['tournament', ...entrants, '--games', '40', ...rules]);
  const previous = [];
  let silentRounds = 0;
  for (const line of lines) {
    const { seats, rounds } = games.get(line.game);
    expect([seats[line.seat], line.side]).toEqual([entrants[2], line.seat]);
    const last = rounds[line.round - 2];
    if (!last) expect(line.lastRound).toBeNull();
    else {
      expect(line.lastRound).toMatchObject({ round: line.round - 1, end: last.end, points: last.points });
      expect(line.lastRound.history.map(({ turn }) => turn)).toEqual(last.turns);
    }
    const before = games.get(previous[line.seat]);
    const result = before ? { game: before.game, side: line.side, scores: before.scores, winner: before.winner } : null;
    expect(line.lastGame).toEqual(line.newGame ? result : undefined);
    previous[line.seat] = line.game;
    if (line.newGame && last) silentRounds++;
  }
  expect(silentRounds).toBeGreaterThan(0);
  expect(new Set(lines.map(({ game }) => game)).size).toBeLessThan(80);
});

test('a playout is no game', async () => {
  const search = 'monte-carlo:samples=1,rollout=(exec:python3 bot.py)';
  const { lines } = await played(['match', search, 'random', '--games=2', '--preset=block', '--rule=target=10']);
  for (const { game, lastRound, lastGame = null } of lines)
    expect([game, lastRound, lastGame]).toEqual([null, null, null]);
});

test("a tune's search has no numbers to confuse with its logged games", async () => {
  const wrapper = "export default { params: { a: { default: 1, min: 0, max: 2 } }, exec: 'python3 bot.py' };";
  const args = ['tune', './wrap.mjs', '--against=random', '--budget=100', '--preset=block', '--rule=target=5'];
  const { lines, games } = await played(args, { 'wrap.mjs': wrapper });
  expect(lines[0].game).toBeNull();
  const numbered = lines.filter(({ game }) => game !== null);
  expect(numbered.length).toBeGreaterThan(0);
  for (const { game, round, seat, hand } of numbered) {
    expect(games.get(game).rounds[round - 1].hands[seat]).toEqual(expect.arrayContaining(hand));
  }
});

test.each([36, 40, 44])('under ulimit -n %i, the limit is named and no pipe is left', async (limit) => {
  const folder = project({ 'bot.py': bot(), 'tmp/kept': '' });
  const words = [process.execPath, COMMAND, 'match', 'exec:python3 bot.py', '--games=1', ...QUICK];
  const env = { ...process.env, TMPDIR: join(folder, 'tmp') };
  const { status, stderr } = await start('sh', ['-c', `ulimit -n ${limit}; exec "$@"`, 'sh', ...words], folder, { env })
    .done;
  expect(stderr).toMatch(/limit on open files.*ulimit -n/);
  expect(status).toBe(1);
  expect(readdirSync(join(folder, 'tmp'))).toEqual(['kept']);
});

test("a daemon that holds a dead program's pipes does not hold up the run", async () => {
  const folder = project({ 'bot.py': bot('os.fork() and sys.exit(3); os.setsid(); sys.stdin.read(); os._exit(0)') });
  const { status, stderr } = await capicu(['match', 'exec:python3 bot.py', 'random', ...QUICK], folder);
  expect(stderr).toContain('exited with status 3');
  expect(status).toBe(1);
});

test("a library's host can exit while a program thinks", async () => {
  const folder = project({
    'bot.py': bot('time.sleep(600)'),
    'host.mjs': `import { existsSync } from 'node:fs';
import { match } from ${JSON.stringify(join(ROOT, 'dist/src/index.js'))};
setInterval(() => existsSync('sent') && process.exit(7), 50);
await match({ entrants: ['exec:python3 bot.py', 'random'], workers: 1, moveTimeout: 600 });`,
  });
  expect((await start(process.execPath, ['host.mjs'], folder).done).status).toBe(7);
});
