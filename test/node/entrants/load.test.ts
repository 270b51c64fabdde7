import { expect, test } from 'vitest';
import { explainError } from '../../../dist/src/node/entrants/load.js';
import { InputError } from '../../../dist/src/core/text/errors.js';
import { botOf, project, QUINIENTOS, resolveAll, resolveOne, showing } from './support.js';

const exporting = (value) => `{ create: () => ({ value: ${value}, choose() {} }) }`;

const PROJECT = {
  'bots/bot.ts': `#!/usr/bin/env node
    import { defineStrategy, type View } from 'capicu';
    import { weight } from './lib/weights.js';
    import joined from 'joiner';
    export default defineStrategy(${exporting('[weight as number, joined]')});`,
  'bots/lib/weights.ts': `import { readFileSync } from 'node:fs';
    export const weight: number = Number(readFileSync(new URL('./weight.txt', import.meta.url), 'utf8'));`,
  'bots/lib/weight.txt': '7',
  'node_modules/joiner/index.js': `module.exports = require('path').basename(__dirname);`,
};

test('a file brings its helpers, packages and data, without capicu installed', async () => {
  expect((await botOf('bots/bot.ts', project(PROJECT))).value).toEqual([7, 'joiner']);
});

test.each([
  ['bot.cjs', `module.exports = ${exporting('require("node:path").basename(__filename)')};`],
  ['bot.js', `exports.default = ${exporting('"bot.js"')};`],
  ['bot.mjs', `\ufeffconst name = await Promise.resolve('bot.mjs');\r\nexport default ${exporting('name')};`],
  ['bot.mts', `export default new (class { x = 'bot.mts'; create() { return { value: this.x, choose() {} }; } })();`],
  ['bot.ts', `import { defineStrategy as d } from 'capicu'; export default d(${exporting('"bot.ts"')});`],
])('%s loads', async (name, source) => {
  expect((await botOf(name, project({ [name]: source }))).value).toBe(name);
});

test('the hash follows the code and its helpers, and not the folder', async () => {
  const hashOf = async (files, path = 'bots/bot.ts') => (await resolveOne(path, project(files))).players[0].source.hash;
  const deeper = Object.fromEntries(
    Object.entries(PROJECT).map(([name, text]) => [name.replace(/^bots/, 'a/b'), text]),
  );
  const hash = await hashOf(PROJECT);
  expect(await hashOf(deeper, 'a/b/bot.ts')).toBe(hash);
  expect(await hashOf({ ...PROJECT, 'bots/lib/weights.ts': 'export const weight = 1;' })).not.toBe(hash);
});

test('the same code in two folders reads the data beside each', async () => {
  const other = project({ ...PROJECT, 'bots/lib/weight.txt': '8' });
  expect((await botOf('bots/bot.ts', project(PROJECT))).value[0]).toBe(7);
  expect((await botOf('bots/bot.ts', other)).value[0]).toBe(8);
});

test('a file runs once, however often it is named', async () => {
  const folder = project({ 'bot.js': `let made = 0; export default ${exporting('++made')};` });
  expect([(await botOf('bot.js', folder)).value, (await botOf('./bot.js', folder)).value]).toEqual([1, 2]);
});

test('create gets frozen values, and a strategy among them comes with its own', async () => {
  const folder = project({ 'outer.js': showing('{ a: 1, inner: "random" }'), 'inner.js': showing('{ b: 1 }') });
  const { params } = await botOf('outer.js:a=2,inner=(inner.js:b=3)', folder);
  expect(params.a).toBe(2);
  expect(Object.isFrozen(params)).toBe(true);
  expect(params.inner.params).toBeUndefined();
  expect(params.inner.create({}, QUINIENTOS).params).toEqual({ b: 3 });
});

test('a create that returns no bot is named', async () => {
  const folder = project({ 'bot.js': 'export default { name: "lazy", create: () => {} };' });
  await expect(botOf('bot.js', folder)).rejects.toThrow(/choose function, but lazy's returned undefined/);
});

test('Math.random is warned of once, and not when a comment mentions it', async () => {
  const folder = project({
    'dice.js': `export default ${exporting('Math.random()')};`,
    'fair.js': `export default ${exporting('/* not Math.random */ 1')};`,
  });
  const { warnings } = await resolveAll(['dice.js', 'fair.js', './dice.js'], folder);
  expect(warnings).toEqual([expect.stringMatching(/dice\.js uses Math\.random/)]);
});

test.each([
  ['\n\nconst x: = import.meta.url;', /helper\.ts:3:10: Unexpected "="/],
  ['\nimport "not-installed";', /helper\.ts:2:8: Could not resolve "not-installed"/],
  ['\n\n\nthrow new Error("no weights");', /failed as it loaded: no weights \(.*helper\.ts:4\)$/],
])('a fault in a helper names its file and line: %j', async (helper, message) => {
  const folder = project({ 'bot.ts': `import './helper'; ${showing()}`, 'helper.ts': helper });
  const error = await resolveOne('bot.ts', folder).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a bot's error is placed in the user's own source", async () => {
  const folder = project({
    'mi bot #1/ñu.ts': `import fail from 'failer';
      interface Unused { line: 2 }
      export const here = import.meta.url;
      export default { create: () => ({ choose() {
        fail();
      } }) };`,
    'node_modules/failer/index.js': 'module.exports = () => { throw new Error("boom"); };',
  });
  const bot = await botOf('mi bot #1/ñu.ts', folder);
  const error = await (async () => bot.choose())().catch((error) => error);
  expect(explainError(error)).toMatch(/^boom \(\S+\/mi bot #1\/ñu\.ts:5\)$/);
});

test('whatever is thrown can be explained', () => {
  const thrown = [new Error('plain'), 'text', null, Object.create(null)];
  expect(thrown.map(explainError)).toEqual(['plain', 'text', 'null', 'an object']);
});
