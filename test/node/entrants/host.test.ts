import { expect, test } from 'vitest';
import { bundleFile } from '../../../dist/src/node/entrants/bundle.js';
import * as host from '../../../dist/src/game.js';
import { botOf, project, resolveOne } from './support.js';

const showing = (value) => `export default { create: () => ({ value: ${value}, choose() {} }) };`;
const importing = (from) => `import * as ours from '${from}'; ${showing('{ ...ours }')}`;
const OTHER_COPY = { 'package.json': '{ "name": "capicu" }', 'src/core/strategy/index.ts': 'export const theirs = 1;' };

test.each([
  ['by name', 'bot.ts', importing('capicu'), {}],
  ['with require', 'bot.cjs', 'module.exports = { create: () => ({ value: require("capicu"), choose() {} }) };', {}],
  ['as it loads', 'bot.mjs', `const ours = await import('capicu'); ${showing('ours')}`, {}],
  ['in a clone', 'strategies/bot.ts', importing('../src/core/strategy/index.js'), OTHER_COPY],
  ['deeper in a clone', 'strategies/mine/bot.ts', importing('../../src/core/strategy/index.js'), OTHER_COPY],
])("a file that imports capicu %s gets the host's own exports", async (_, name, source, others) => {
  const { value } = await botOf(name, project({ [name]: source, ...others }));
  expect(Object.keys(value).sort()).toEqual(Object.keys(host).sort());
  for (const key of Object.keys(host)) expect(value[key]).toBe(host[key]);
});

test("a user's own src/core/strategy/index.ts stays theirs", async () => {
  const files = { ...OTHER_COPY, 'package.json': '{}', 'bots/bot.ts': importing('../src/core/strategy/index.js') };
  expect((await botOf('bots/bot.ts', project(files))).value).toEqual({ theirs: 1 });
});

test('a copied built-in is told what to import', async () => {
  const folder = project({ 'bots/bot.ts': importing('../src/core/strategy/index.js') });
  await expect(resolveOne('bots/bot.ts', folder)).rejects.toThrow('In a copy of a built-in, import from "capicu".');
});

test('an import that a strategy cannot have is named, with its place', async () => {
  const folder = project({ 'bot.ts': `\nimport { match } from 'capicu'; ${showing('match')}` });
  await expect(resolveOne('bot.ts', folder)).rejects.toThrow(
    /bot\.ts:2:10: A strategy cannot import "match" from capicu, .*defineStrategy/,
  );
});

test("the hash is of the user's code alone, and is the same in every release", async () => {
  const source = `import { defineStrategy } from 'capicu'; export default defineStrategy({ create() {} });`;
  const folder = project({ 'bot.ts': source });
  expect((await bundleFile(`${folder}/bot.ts`)).ownCode).toBe(
    'import{defineStrategy}from"capicu";var bot_default=defineStrategy({create(){}});export{bot_default as default};\n',
  );
  expect((await resolveOne('bot.ts', folder)).players[0].source.hash).toBe(
    'v2-713a0c9275cc96795296e9450465f34bedc6ce58c98fdd8d426ece1b633d193c',
  );
});
