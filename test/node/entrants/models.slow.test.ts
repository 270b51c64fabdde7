import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learned, master } from '../../../dist/src/bots.js';
import { modelText } from '../../../dist/src/core/learning/model-file.js';
import { SHIPPED_NAMES, shippedName } from '../../../dist/src/core/learning/shipped.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { collectWarnings, InputError, newGame, readModel } from '../../../dist/src/game.js';
import { bundlesFor, needsCode } from '../../../dist/src/core/chunks/entrant.js';
import { modelOf, modelPlayer } from '../../../dist/src/node/entrants/models.js';
import { capicu, ROOT } from '../../support/cli.js';
import { botOf, FIVES, project, QUINIENTOS, resolveAll, showing } from './support.js';

const shipped = (name) => readFileSync(join(ROOT, `strategies/models/${name}.json`), 'utf8');
const TEXT = shipped('fives');
const changed = (changes) => JSON.stringify({ ...JSON.parse(TEXT), ...changes });
const playerOf = async (input, folder?, rules = FIVES) =>
  (await resolveAll([input], folder, rules)).entrants[0].players[0];

function moves(asked, preset) {
  const game = newGame({ rules: { preset }, seed: '1' });
  while (!game.over) game.play(game.ask(asked));
  return game.record().rounds;
}

test.each(SHIPPED_NAMES)('the %s model is under 500 kB, and is written as it was read', (name) => {
  expect(shipped(name).length).toBeLessThan(500_000);
  expect(modelText(readModel(shipped(name)))).toBe(shipped(name));
});

test('a model with one character of its weights changed is refused', () => {
  const { weights } = JSON.parse(TEXT);
  const refused = (place) => {
    const other = weights.slice(0, place) + (weights[place] === 'A' ? 'B' : 'A') + weights.slice(place + 1);
    expect(() => readModel(changed({ weights: other }))).toThrow(InputError);
  };
  fc.assert(fc.property(fc.nat(weights.length - 1), refused), { seed: 1, numRuns: 20 });
});

test.each([
  ['cut short', TEXT.slice(0, 200_000), /cut short/],
  ['empty', '', /cut short/],
  ['newer', changed({ format: 2, weights: [] }), /format 2.*Update capicu/],
  ['without a checksum', changed({ checksum: undefined }), /no checksum/],
  ['of another set than it says', changed({ rules: { preset: 'cuban' } }), /damaged/],
  ['something else', '[]', /not a model/],
])('a model.json that is %s is an input error that names it', async (_, text, message) => {
  const error = await resolveAll(['model.json'], project({ 'model.json': text }), FIVES).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(error.message).toContain('model.json');
});

test.each([
  [{ preset: 'quinientos', target: 200 }, 'quinientos'],
  [{ preset: 'dominican' }, 'quinientos'],
  [{ preset: 'venezuelan' }, 'partnership'],
  [{ preset: 'muggins' }, 'fives'],
  [{ preset: 'fives', players: 3 }, undefined],
  [{ preset: 'five-up' }, undefined],
  [{ preset: 'cuban' }, undefined],
  [{ preset: 'block' }, undefined],
])('%o is suited by %s', (changes, name) => {
  expect(shippedName('auto', resolveRules(changes))).toBe(name);
});

test.each(['learned', 'learned:model=auto', 'random+learned', 'monte-carlo:rollout=learned'])(
  'where no model suits, %s is refused with the command that trains one',
  async (input) => {
    await expect(resolveAll([input], '.', resolveRules({ preset: 'cuban', target: 70 }))).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(/learned cannot play.*: capicu learn --preset cuban --rule target=70$/),
    });
  },
);

test('where no model suits, ask refuses learned unless it is given one', () => {
  for (const asked of ['learned', 'monte-carlo:rollout=learned', learned]) {
    expect(() => moves(asked, 'block')).toThrow(/learned cannot play.*capicu learn --preset block$/);
  }
  const model = readModel(TEXT);
  const given = { create: (_, rules) => learned.create({ model }, rules) };
  expect(moves(given, 'block')).toEqual(moves('learned:model=fives', 'block'));
});

test('where no model suits, master says that it has none, unless it is given one', async () => {
  const rules = resolveRules({ preset: 'block' });
  const lack = [expect.stringMatching(/master plays without a model.*capicu learn --preset block$/)];
  expect((await resolveAll(['master', 'master'], '.', rules)).warnings).toEqual(lack);
  const warnings = collectWarnings();
  master.create({ model: readModel(TEXT) }, rules);
  expect([...warnings]).toEqual([]);
  master.create({}, rules);
  expect([...warnings]).toEqual(lack);
});

test('commands refuse learned where no model suits, but for the list of strategies', async () => {
  const folder = project({});
  const refusal = { status: 2, stderr: expect.stringContaining('capicu learn --preset fives --rule players=3') };
  for (const command of [
    'match learned random',
    'variants learned random --vary target=50',
    'learn --against learned',
  ]) {
    expect(await capicu(`${command} --preset fives --rule players=3`, folder)).toMatchObject(refusal);
  }
  expect(await capicu('strategies --preset cuban', folder)).toMatchObject({ status: 0, stderr: '' });
  const varied = await capicu('variants learned random --vary hand-size=6 --games 4 --no-report', folder);
  expect(varied.status).toBe(0);
});

test('ask plays a model as learned does', () => {
  const played = moves(readModel(TEXT), 'fives');
  expect(moves('learned', 'fives')).toEqual(played);
  expect(moves(learned, 'fives')).toEqual(played);
  expect(moves('heuristic', 'fives')).not.toEqual(played);
  expect(() => moves(readModel(TEXT), 'cuban')).toThrow(/double-6 set, not the double-9/);
});

test('a model goes by its content, however it was saved, and is not code', async () => {
  const windows = `\ufeff${TEXT.replaceAll('\n', '\r\n')}`;
  const folder = project({ 'a/model.json': TEXT, 'b.JSON': Buffer.from(windows, 'utf16le'), 'c.json': changed({}) });
  const inputs = ['a/model.json', 'b.JSON', 'learned:model=c.json', 'learned'];
  const { entrants, bundles, warnings } = await resolveAll(inputs, folder, FIVES);
  const players = entrants.map(({ players }) => players[0]);
  const [hash, ...others] = Object.keys(bundles);
  expect([others, warnings, players.some(needsCode)]).toEqual([[], [], false]);
  expect(players.map(({ params }) => params.model.source.hash)).toEqual(inputs.map(() => hash));
  expect(modelOf(players[0], bundles)).toBe(modelOf(players[1], bundles));
});

test('a chunk carries no shipped model, and none that its players do not use', async () => {
  expect((await resolveAll(['learned'])).bundles).toEqual({});
  const bundles = { 'v2-code': '' };
  const [player] = ['fives', 'partnership'].map((name) => modelPlayer(readModel(shipped(name)), bundles));
  expect(Object.values(bundlesFor([player], bundles))).toEqual(['', TEXT]);
  expect(modelOf(await playerOf('heuristic'), bundles)).toBeUndefined();
});

test('under other rules a model and a best.json warn once each, and a model that cannot play is refused', async () => {
  const best = JSON.stringify({ strategy: 'heuristic', rules: JSON.parse(TEXT).rules });
  const folder = project({ 'model.json': TEXT, 'best.json': best });
  const inputs = ['model.json', 'monte-carlo:rollout=model.json', 'best.json', 'best.json'];
  expect((await resolveAll(inputs, folder, FIVES)).warnings).toEqual([]);
  expect((await resolveAll(inputs, folder, resolveRules({ preset: 'fives', target: 61 }))).warnings).toEqual([
    expect.stringMatching(/model.json was trained under other rules.* target=61\.$/),
    expect.stringMatching(/best.json was tuned under other rules.* target=61\.$/),
  ]);
  await expect(resolveAll(inputs, folder, QUINIENTOS)).rejects.toThrow(/games of 2 players, not of 4/);
});

test('a model parameter gives create a model, or nothing where none suits', async () => {
  const folder = project({ 'bot.js': showing("{ net: { type: 'model' } }"), 'model.json': changed({ rounds: 7 }) });
  expect((await botOf('bot.js', folder, FIVES)).params.net.rules).toEqual(FIVES);
  expect((await botOf('bot.js:net=model.json', folder, FIVES)).params.net.rounds).toBe(7);
  expect((await botOf('bot.js', folder, resolveRules({ preset: 'block' }))).params).toEqual({ net: undefined });
  await expect(botOf('bot.js:net=fivse', folder)).rejects.toThrow(/Unknown model "fivse"/);
});

test('a run is not resumed with another model', async () => {
  const folder = project({
    'model.json': TEXT,
    'same/model.json': changed({}),
    'other/model.json': changed({ rounds: 7 }),
  });
  const match = (words) => capicu(`match ${words} random --preset fives --out run --no-report --workers 1`, folder);
  expect((await match('--games 4 model.json')).status).toBe(0);
  const refusal = { status: 2, stderr: expect.stringContaining("entrant 1's model has changed") };
  expect(await match('--games 8 --resume other/model.json')).toMatchObject(refusal);
  expect((await match('--games 8 --resume same/model.json')).status).toBe(0);
});
