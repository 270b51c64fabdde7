import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needsCode } from '../../../src/node/entrants/entrant.js';
import { InputError } from '../../../src/core/text/errors.js';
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

test.each(['exec:sh "bot.sh" 2>>log', './wrap.mjs'])('the hash of %s follows its code alone', async (entrant) => {
  const folder = project(wrapper("exec: 'sh bot.sh 2>>log'"));
  const hash = async () => (await resolveOne(entrant, folder)).players[0].source.hash;
  const first = await hash();
  writeFileSync(join(folder, 'log'), 'noise');
  expect(await hash()).toBe(first);
  writeFileSync(join(folder, 'bot.sh'), 'exit');
  expect(await hash()).not.toBe(first);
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
