import { expect, test } from 'vitest';
import { tune } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';
import { plantedBot } from '../../support/planted.js';

const PARAMS = {
  care: { default: 0, min: 0, max: 1 },
  depth: { default: 1, min: 1, max: 4, integer: true },
  mood: { default: 'calm', choices: ['calm', 'bold'] },
  loose: { default: 1 },
  fixed: { default: 1, min: 0, max: 9, tune: false },
};
const FILES = { 'bot.mjs': plantedBot(PARAMS, 'care'), 'loose.mjs': plantedBot({ loose: 1 }, '1') };

test('an interrupted search keeps the start, and claims no gain', async () => {
  const controller = new AbortController();
  const options = { entrants: './bot.mjs', against: 'random', budget: 5000, params: 'care', workers: 1 };
  const onProgress = ({ games }) => games > 500 && controller.abort();
  const result = await tune(options, { baseDir: scratch(FILES), signal: controller.signal, onProgress });
  expect(result).toMatchObject({ partial: true, improved: false, verdict: expect.stringMatching(/stopped before/) });
  expect(result.params).toEqual(result.start);
  expect(result.candidate).toEqual({ care: result.trace.at(-1).param_care });
});

test.each([
  [{ entrants: 'random' }, /nothing to tune: it declares no parameters/],
  [{ entrants: './loose.mjs' }, /nothing to tune: loose has no bounds/],
  [{ entrants: './bot.mjs+random' }, /names partners/],
  [{ entrants: ['./bot.mjs', 'random'] }, /Name one strategy/],
  [{ params: 'care,dept' }, /no parameter "dept".*depth/],
  [{ params: ['loose'] }, /loose cannot be tuned: it has no bounds/],
  [{ params: 'fixed' }, /tune: false/],
  [{ params: ',' }, /must name a parameter/],
  [{ against: undefined }, /Name an opponent/],
  [{ budget: undefined }, /--budget 200k/],
  [{ budget: 99 }, /too small.*at least 100/],
  [{ games: 100 }, /takes no --games/],
])('%j is refused', async (change, message) => {
  const options = { entrants: './bot.mjs', against: 'random', budget: 1000, baseDir: scratch(FILES), ...change };
  await expect(tune(options)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test("an opponent's fault is placed under against", async () => {
  const options = { entrants: 'random', against: ['random', 'gredy'], budget: 1000 };
  await expect(tune(options)).rejects.toMatchObject({ path: ['against', 1] });
});
