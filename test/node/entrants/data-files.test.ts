import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { bundleFile } from '../../../src/node/entrants/bundle.js';
import { codeHash, hashLike } from '../../../src/node/entrants/code-hash.js';
import { explainError, loadPlayer } from '../../../src/node/entrants/load.js';
import { botOf, project, QUINIENTOS, resolveAll } from './support.js';

const IMPORTS = `import { createRequire } from 'node:module'; import * as fs from 'node:fs'; import { join } from 'node:path';`;
const bot = (load) => `${IMPORTS} ${load}; export default { create: () => ({ w, choose: (view) => view.move(0) }) };`;
const REQUIRED = "const w = createRequire(import.meta.url)('./w.json')";
const READ = "const w = JSON.parse(fs.readFileSync(new URL('./w.json', import.meta.url), 'utf8'))";

async function read(folder) {
  const { entrants, bundles, warnings } = await resolveAll(['./bot.ts'], folder);
  const [player] = entrants[0].players;
  return { player, source: player.source, bundles, warnings };
}

test.each([
  REQUIRED,
  "const require = createRequire(import.meta.url); const w = require('./w')",
  "const load = createRequire(import.meta.url); const w = load('./via.cjs')",
  "const w = require(join(__dirname, 'w.json'))",
  "import module from 'node:module'; const w = module.createRequire(import.meta.url)('./w.json')",
  "import { w } from './lib/weights.js'",
  READ,
  "const path = join(import.meta.dirname, 'lib', '..', 'w.json'); const w = await fs.promises.readFile(path)",
  `${READ}; fs.appendFileSync(join(__dirname, 'log'), 'x')`,
])('weights loaded by %s count towards the hash', async (load) => {
  const folder = project({
    'bot.ts': bot(load),
    'w.json': '[1]',
    'via.cjs': "module.exports = require('./w.json');",
    'lib/weights.js': `${IMPORTS} export const w = createRequire(import.meta.url)('../w.json');`,
  });
  const before = await read(folder);
  expect(before.warnings).toEqual([]);
  expect((await read(folder)).source.hash).toBe(before.source.hash);
  writeFileSync(join(folder, 'w.json'), '[2]');
  const { source } = await read(folder);
  const stored = before.source.hash.slice(0, 16);
  expect((await hashLike(stored, source)).slice(0, 16)).not.toBe(stored);
});

test('the hash that 0.2.0 stored, of the code alone, still agrees', async () => {
  const folder = project({ 'bot.ts': bot(REQUIRED), 'w.json': '[1]' });
  const stored = await codeHash((await bundleFile(join(folder, 'bot.ts'))).ownCode);
  expect(await hashLike(stored, (await read(folder)).source)).toBe(stored);
});

/** Loads the bot as a worker would, from a copy of its folder that `change` has altered. */
async function elsewhere(load, change) {
  const [folder, copy] = [project({ 'bot.ts': bot(load), 'w.json': '\uFEFF[1]'.slice(+(load === READ)) }), project({})];
  const { player, source, bundles } = await read(folder);
  cpSync(folder, copy, { recursive: true });
  change(join(copy, 'w.json'));
  const moved = { ...player, source: { ...source, file: join(copy, 'bot.ts') } };
  return (await loadPlayer(moved, bundles)).create({}, QUINIENTOS).w;
}

test('required JSON goes with the bundle, and any other file is checked where it is read', async () => {
  const edit = (path) => writeFileSync(path, '[2]');
  expect(await elsewhere(REQUIRED, rmSync)).toEqual([1]);
  expect(await elsewhere(REQUIRED, edit)).toEqual([1]);
  expect(await elsewhere(READ, () => {})).toEqual([1]);
  await expect(elsewhere(READ, edit)).rejects.toThrow('w.json is not what the run began with');
  await expect(elsewhere(READ, rmSync)).rejects.toThrow('Each machine that plays needs a copy');
});

test.each([
  ["const w = ['w.json', 'w.json'].map((name) => fs.readFileSync(join(__dirname, name)))", 1],
  ["const name = './w' + '.json'.trim(); const w = createRequire(import.meta.url)(name)", 1],
  ["const log = join(__dirname, 'w.json'); fs.appendFileSync(log, ' '); const w = fs.readFileSync(log)", 1],
  [`const note = (to) => fs.appendFileSync(to, ' '); note(join(__dirname, 'w.json')); ${READ}`, 1],
  [`const w = require('./w.json'), os = createRequire(import.meta.url)('node:os') /* ${READ} */`, 0],
])('%s keeps the hash of its code, with %i warning', async (load, count) => {
  const folder = project({ 'bot.ts': bot(load), 'w.json': '[1]' });
  const { source, warnings } = await read(folder);
  expect(source.hash).toBe(await codeHash((await bundleFile(join(folder, 'bot.ts'))).ownCode));
  expect(warnings).toEqual(
    Array(count).fill(expect.stringContaining('bot.ts loads something that could not be hashed')),
  );
});

test('require.resolve and import.meta.resolve start from the file that says them', async () => {
  const folder = project({
    'bot.ts': `#!/usr/bin/env node\n${bot("import esm from './lib/a.mjs'; import cjs from './lib/b.cjs'; const w = [esm, cjs]")}`,
    'lib/a.mjs':
      "export default [...['./none.bin', 'dual', 'fs'].map((id) => import.meta.resolve(id)), import.meta.main];",
    'lib/b.cjs': `const { cache } = require;
      module.exports = [require.resolve('./a.mjs'), require.resolve('dual'), cache === require.cache, require.main === module];`,
    'lib/node_modules/dual/package.json': '{ "exports": { "import": "./i.mjs", "require": "./r.cjs" } }',
    'lib/node_modules/dual/i.mjs': '',
    'lib/node_modules/dual/r.cjs': '',
  });
  const at = (path) => join(folder, 'lib', path);
  expect((await botOf('./bot.ts', folder)).w).toEqual([
    [pathToFileURL(at('none.bin')).href, pathToFileURL(at('node_modules/dual/i.mjs')).href, 'node:fs', false],
    [at('a.mjs'), at('node_modules/dual/r.cjs'), true, false],
  ]);
});

test.each([
  ['import.meta.glob()', 'import.meta.glob is not a function'],
  ['require.context()', 'require.context is not a function'],
  ['require.cache()', 'require.cache is not a function'],
  ["require.resolve('./none')", "Cannot find module './none'"],
  ["import.meta.resolve('none')", "Cannot find package 'none'"],
  ['throw new Error(new Error().stack)', 'bot.ts:1'],
])('%s fails in the words of its source', async (call, words) => {
  const folder = project({ 'bot.ts': `export default { create() { ${call}; } };` });
  const message = await botOf('./bot.ts', folder).catch(explainError);
  expect(message).toContain(words);
  expect(message).not.toMatch(/__here|__capicu|__require|capicu-bundle/);
});
