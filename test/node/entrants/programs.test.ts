import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needsCode } from '../../../dist/src/core/chunks/entrant.js';
import { InputError } from '../../../dist/src/core/text/errors.js';
import { project, resolveOne } from './support.js';

const wrapper = (fields) => ({ 'wrap.mjs': `export default { ${fields} };`, 'bot.sh': '' });

test('exec: takes all that follows the label, but for a partner outside its parentheses', async () => {
  const command = 'sh -c "a=1+2, b:(" x.json';
  expect(await resolveOne(`mine=exec:${command}`)).toMatchObject({
    label: 'mine',
    players: [{ source: { program: { command, folder: './' } } }],
  });
  expect((await resolveOne('(exec:sh)+random')).players.map(needsCode)).toEqual([true, false]);
  expect(needsCode((await resolveOne('monte-carlo:rollout=(exec:sh)')).players[0])).toBe(true);
});

test('a spec names the same players from the working directory', async () => {
  const folder = join(project({ "it's here/bot.sh": '' }), "it's here");
  const { spec, players } = await resolveOne('(exec:sh bot.sh)+random', folder);
  expect((await resolveOne(spec)).players).toEqual(players);
});

test("a program's hash follows its command and its wrapper, and none of its files", async () => {
  const hashOf = async (entrant, files) => (await resolveOne(entrant, project(files))).players[0].source.hash;
  const files = wrapper("exec: 'sh bot.sh'");
  const first = await hashOf('exec:sh bot.sh', files);
  expect(await hashOf('exec:sh bot.sh', { ...files, 'bot.sh': 'exit' })).toBe(first);
  const others = [
    await hashOf('exec:sh bot.sh 2>>log', files),
    await hashOf('./wrap.mjs', files),
    await hashOf('./wrap.mjs', wrapper("exec: 'sh bot.sh', name: 'other'")),
  ];
  expect(new Set([first, ...others]).size).toBe(4);
});

test.each([
  ['exec:', '', 'needs a command'],
  ['exec:no-such-program x', '', 'no no-such-program on the PATH'],
  ['exec:./bot.sh', '', 'chmod +x'],
  ['exec:sh lost.sh', '', 'lost.sh: '],
  ['exec:cd lost && sh', '', 'no such folder'],
  [{ strategy: 'exec:sh', params: { a: 1 } }, '', 'Wrap it'],
  ['./wrap.mjs', "exec: './lost'", './lost: '],
  ['./wrap.mjs', 'exec: 3', 'exec must be a command'],
  ['./wrap.mjs', "exec: 'sh', create() {}", 'both create and exec'],
  ['./wrap.mjs', "exec: 'sh', params: { mood: 'calm' }", 'List its choices'],
])('%j with {%s} is refused: %s', async (entrant, fields, message) => {
  const error = await resolveOne(entrant, project(wrapper(fields))).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});
