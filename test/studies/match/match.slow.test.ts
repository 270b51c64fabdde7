import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capicu, COMMAND, scratch, start } from '../../support/cli.js';

test('the same seed gives the same bytes for any threads and chunks', async () => {
  const cwd = scratch();
  const command =
    'match greedy monte-carlo:samples=2 random --preset fives --rule players=3 --games 120 --per-game --per-round --record 7';
  const outputs = await Promise.all(
    ['--workers 1', '--workers 3 --chunk-sets 1', '--workers 2 --chunk-sets 17'].map(async (how, run) => {
      const { stdout } = await capicu(`${command} ${how} --out ${run}`, cwd);
      const names = readdirSync(join(cwd, `${run}`)).filter((name) => /csv|jsonl/.test(name));
      return {
        stdout,
        ...Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, `${run}`, name), 'utf8')])),
      };
    }),
  );
  expect(Object.keys(outputs[0])).toHaveLength(7);
  expect(outputs[1]).toEqual(outputs[0]);
  expect(outputs[2]).toEqual(outputs[0]);
});

test.each([
  ['throws', 'throw new Error("no idea")', /threw an error in game \d+, round 9.*no idea/s],
  ['returns an index', 'return 0', /illegal move, 0, in game \d+, round 9.*legal moves were/s],
  ['returns nothing', 'return', /illegal move, undefined,/],
])('a bot that %s fails the run, with a command that does it again', async (_, fault, message) => {
  const cwd = scratch({
    "it's mine.mjs": `export default { name: 'shaky', create: () => ({ choose(view) {
      if (view.round === 9 && view.moveCount > 6) { ${fault}; }
      return view.move(0);
    } }) };`,
  });
  const first = await capicu(['match', "Mine=./it's mine.mjs", 'random', '--seed=-a $b', '--rule', 'target=300'], cwd);
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(message);
  expect(first.stderr).not.toMatch(/^\s+at /m);
  const command = /To reproduce it: capicu (.*)/.exec(first.stderr)[1];
  const again = await start('sh', ['-c', `"$0" "$1" ${command}`, process.execPath, COMMAND], cwd).done;
  expect(/Mine .*/s.exec(again.stderr)[0]).toBe(/Mine .*/s.exec(first.stderr)[0]);
});
