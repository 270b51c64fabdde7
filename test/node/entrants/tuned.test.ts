import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveEntrants } from '../../../dist/src/node/entrants/resolve.js';
import { tunedFile } from '../../../dist/src/node/entrants/tuned.js';
import { readRules } from '../../../dist/src/studies/input/rules-option.js';
import { scratch } from '../../support/cli.js';

const rules = readRules({});
const BOT = `export default {
  params: { care: { default: 1, min: 0, max: 9 }, mood: { default: 'a', choices: ['a', 'b,c'] }, then: 'random' },
  create: () => ({ choose: (view) => view.move(0) }),
};`;

const read = (text, baseDir) => resolveEntrants([text], { rules, baseDir });
const playersOf = async (text, baseDir) => (await read(text, baseDir)).entrants[0].players;

/** A folder with two bots, and out/best.json for `text`. */
async function tunedFolder(text) {
  const folder = scratch({ 'bot.mjs': BOT, 'other.mjs': BOT.replace('max: 9', 'max: 8') });
  const [player] = await playersOf(text, folder);
  mkdirSync(join(folder, 'out'));
  const saved = tunedFile(player, join(folder, 'out'), {});
  writeFileSync(join(folder, 'out/best.json'), `\uFEFF${saved.replaceAll('\n', '\r\n')}`);
  return { folder, player, saved };
}

test('a tuned file gives back its player, wherever a strategy is taken', async () => {
  const { folder, player, saved } = await tunedFolder('./bot.mjs:care=1e-7,mood=(b,c),then=(./other.mjs:care=2)');
  expect(JSON.parse(saved)).toMatchObject({ format: 1, strategy: '../bot.mjs', params: { care: 1e-7, mood: 'b,c' } });
  expect(await read('out/best.json', folder)).toMatchObject({ entrants: [{ players: [player] }], warnings: [] });
  expect((await playersOf('random+out/best.json', folder))[1]).toEqual(player);
  expect((await playersOf('monte-carlo:rollout=out/best.json', folder))[0].params.rollout).toEqual(player);
});

test('typed parameters win, and their paths start from where they were typed', async () => {
  const { folder } = await tunedFolder('./bot.mjs:care=3,mood=(b,c)');
  const [{ players, spec }] = (await read('out/best.json:CARE=4,then=./other.mjs', folder)).entrants;
  expect(players).toEqual(await playersOf('./bot.mjs:care=4,mood=(b,c),then=./other.mjs', folder));
  expect(await playersOf(spec, '.')).toEqual(players);
  await expect(read('out/best.json:cre=4', folder)).rejects.toThrow(/^\S+bot.mjs has no parameter "cre"/);
});

test('changed code gets a warning', async () => {
  const { folder } = await tunedFolder('./bot.mjs:then=./other.mjs');
  writeFileSync(join(folder, 'other.mjs'), BOT.replace('max: 9', 'max: 7'));
  expect((await read('out/best.json', folder)).warnings).toEqual([
    expect.stringMatching(/other.mjs has changed since/),
  ]);
});

test.each([
  ['{"format": 2, "strategy": "random"}', /best.json:1: This file has format 2.*Update capicu/],
  [
    '{"format": 1, "strategy": "monte-carlo",\n"params": {"sample": 3}}',
    /best.json:2: .*no parameter "sample".*samples/,
  ],
  ['{"format": 1, "strategy": "./gone.mjs"}', /best.json: Cannot read the strategy .\/gone.mjs/],
  ['{"format": 1, "strategy": "./best.json"}', /nested more than 8 deep/],
  ['{"format": 1, "strategy": "random+random"}', /not partners/],
  ['[]', /not a tuned strategy/],
  ['{"format": 1,', /not valid YAML or JSON/],
])('%s is refused', async (text, message) => {
  await expect(read('best.json', scratch({ 'best.json': text }))).rejects.toThrow(message);
});
