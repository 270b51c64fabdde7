import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../dist/src/core/text/errors.js';
import { FIVES, project, resolveAll, resolveOne, showing } from './support.js';

const builtIn = (name, params = {}) => ({ source: { builtIn: name }, params });
const monteCarlo = (samples, rollout = builtIn('pip-dump')) => builtIn('monte-carlo', { samples, rollout });

describe('the grammar', () => {
  test.each([
    ['pip-dump', [builtIn('pip-dump')]],
    ['Pip_Dump', [builtIn('pip-dump')]],
    ['monte-carlo', [monteCarlo(100)]],
    ['MonteCarlo: Samples = 2k', [monteCarlo(2000)]],
    ['monte-carlo:samples=1,000,rollout=random', [monteCarlo(1000, builtIn('random'))]],
    ['monte-carlo:samples=1e+3+random', [monteCarlo(1000), builtIn('random')]],
    ['(monte-carlo:samples=3) + greedy', [monteCarlo(3), builtIn('greedy')]],
    [
      'monte-carlo:rollout=(monte-carlo:samples=2,rollout=(greedy)),samples=5',
      [monteCarlo(5, monteCarlo(2, builtIn('greedy')))],
    ],
  ])('reads %s, and keeps it as typed', async (text, players) => {
    expect(await resolveOne(text)).toEqual({ label: text, spec: text, players });
  });

  test.each(['fast', 'a+b', 'Señor Bot (v2)', '=SUM(A1:A9)', '-1', '@x,y'])('reads the label %s', async (label) => {
    const spec = 'monte-carlo:samples=3';
    expect(await resolveOne(`${label}=${spec}`)).toEqual({ label, spec, players: [monteCarlo(3)] });
  });

  test('numbers repeated labels, round those already taken', async () => {
    const { entrants } = await resolveAll(['random', 'random', 'random#2=greedy', 'random']);
    expect(entrants.map(({ label }) => label)).toEqual(['random', 'random#3', 'random#2', 'random#4']);
  });

  test('reads an entrant in parts as it reads its text', async () => {
    const rollout = { strategy: 'monte-carlo', params: { samples: 2 } };
    const entrant = await resolveOne({ Label: 7, strategy: 'monte-carlo:samples=9', params: { rollout } });
    expect(entrant).toEqual(await resolveOne('7=monte-carlo:samples=9,rollout=(monte-carlo:samples=2)'));
  });

  test('any text is an entrant whose spec reads back, or an input error', async () => {
    const words = ['random', 'monte-carlo', 'monte-carlo:', 'samples=', 'rollout=', '2', ...':,+=() '];
    const texts = fc.array(fc.constantFrom(...words), { maxLength: 7 }).map((parts) => parts.join(''));
    const check = async (text) => {
      const entrant = await resolveOne(text).catch((error) => expect(error).toBeInstanceOf(InputError) && undefined);
      if (entrant) expect((await resolveOne(entrant.spec)).players).toEqual(entrant.players);
    };
    await fc.assert(fc.asyncProperty(texts, check), { seed: 1, numRuns: 2000 });
  });
});

describe('bad entrants', () => {
  test.each([
    ['pip-dmup', /Unknown strategy "pip-dmup". Did you mean pip-dump\?/, []],
    ['monte-carlo:sample=3', /no parameter "sample". Did you mean samples\?/, []],
    ['monte-carlo:samples=0', /samples must be a whole number from 1 to 1,000,000, not "0"/, []],
    ['monte-carlo:samples=1,5', /NAME=VALUE/, []],
    ['monte-carlo:samples=2,Samples=3', /given twice/, []],
    ['monte-carlo:rollout=(random', /never closed/, []],
    ['monte-carlo:rollout=(random+greedy)', /not partners/, []],
    ['random+', /strategy is missing/, []],
    ['random+random+random', /a team has two/, []],
    ['./nowhere.ts', /Cannot read the strategy \.\/nowhere\.ts: there is no such file/, []],
    ['./README.md', /not a strategy file/, []],
    ['./package.json', /not a tuned strategy/, []],
    ['monte-carlo:rollout='.repeat(20) + 'random', /nested more than 8 deep/, []],
    ['('.repeat(5000), /at most 4,000 characters/, []],
    [7, /must be text/, []],
    [{ label: 'a' }, /needs a strategy/, []],
    [{ stratgy: 'random' }, /Did you mean strategy\?/, ['stratgy']],
    [{ strategy: 'randm' }, /Did you mean random\?/, ['strategy']],
    [{ strategy: 'monte-carlo', params: { samples: 1.5 } }, /whole number/, ['params', 'samples']],
    [{ strategy: 'monte-carlo', params: { rollout: 'gredy' } }, /Did you mean greedy/, ['params', 'rollout']],
    [{ strategy: 'random+greedy', params: { a: 1 } }, /shared by partners/, ['params']],
  ])('case %# is refused, with its place', async (input, message, path) => {
    const error = await resolveAll(['random', input]).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(error.path).toEqual([1, ...path]);
  });

  test('partners need teams', async () => {
    await expect(resolveOne('random+greedy', undefined, FIVES)).rejects.toThrow(/no teams/);
  });
});

describe('paths', () => {
  test.each(['bot.js', './mis bots/capicú (1).mjs', './c++/a=b,c.mts'])('%s reads back from here', async (path) => {
    const folder = project({ [path]: showing('{ risk: 1 }') });
    const text = `${path}:risk=2+monte-carlo:rollout=(${path}:risk=3)`;
    const entrant = await resolveOne(text, folder);
    expect(entrant.label).toBe(text);
    expect(entrant.players[0].params).toEqual({ risk: 2 });
    expect(entrant.players[1].params.rollout.params).toEqual({ risk: 3 });
    expect((await resolveOne(entrant.spec)).players).toEqual(entrant.players);
  });

  test('a near miss is named', async () => {
    await expect(resolveOne('./my-bot.js', project({ 'my-bot.ts': '' }))).rejects.toThrow(/Did you mean my-bot\.ts/);
  });

  test("a default's path starts from the file that declares it", async () => {
    const folder = project({ 'a/outer.js': showing('{ inner: "./inner.js" }'), 'a/inner.js': showing('{ x: 4 }') });
    expect((await resolveOne(join(folder, 'a/outer.js'))).players[0].params.inner.params).toEqual({ x: 4 });
  });
});

describe('declared parameters', () => {
  const declared = `{ a: 1, b: { default: 3, integer: true }, bold: { default: false },
    mood: { default: 'calm', choices: ['calm', 'wild'] }, sign: { default: 1, choices: [1, -1] },
    policy: { default: 'greedy' } }`;
  const defaults = 'defaults: (rules) => (rules.teams ? {} : { a: 10, b: 20 }),';

  test("typed values beat the rules' defaults, which beat the declared ones", async () => {
    const folder = project({ 'bot.js': showing(declared, defaults) });
    const usual = { a: 1, b: 3, bold: false, mood: 'calm', sign: 1, policy: builtIn('greedy') };
    expect((await resolveOne('bot.js', folder)).players[0].params).toEqual(usual);
    const { players } = await resolveOne('bot.js:a=-.5,bold=Yes,mood=WILD,sign=-1', folder, FIVES);
    expect(players[0].params).toEqual({ ...usual, a: -0.5, b: 20, bold: true, mood: 'wild', sign: -1 });
    await expect(resolveOne('bot.js:b=1.5', folder)).rejects.toThrow(/b must be a whole number, not "1.5"/);
    await expect(resolveOne('bot.js:mood=sad', folder)).rejects.toThrow(/one of calm, wild/);
  });

  test.each([
    ['export const bot = {};', /no default export/],
    ['export default () => 1;', /object with a create function/],
    [showing('[1]'), /params must be an object/],
    [showing('{ a: { min: 0 } }'), /a needs a default/],
    [showing('{ a: { default: 5, max: 2 } }'), /default of a must be a number up to 2, not 5/],
    [showing('{ a: { default: 1, min: 3, max: 2 } }'), /above its max/],
    [showing('{ a: { default: 1, type: "integr" } }'), /Did you mean integer/],
    [showing('{ a: { default: "x", choices: ["y"] } }'), /one of y/],
    [showing('{ mood: "calm" }'), /read as a strategy, since it lists no choices/],
    [showing('{ self: "./bot.js" }'), /itself as a parameter/],
    [showing('{ a: 1 }', 'defaults: () => ({ b: 1 }),'), /defaults function .* no parameter "b"/],
  ])('%s is refused', async (source, message) => {
    const error = await resolveOne('bot.js', project({ 'bot.js': source })).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(error.message).toContain('bot.js');
  });

  test('a misspelt bound is warned of', async () => {
    const { warnings } = await resolveAll(['bot.js'], project({ 'bot.js': showing('{ a: { default: 1, maxx: 2 } }') }));
    expect(warnings).toEqual([expect.stringMatching(/"maxx" in the parameter a is ignored. Did you mean max\?/)]);
  });
});
