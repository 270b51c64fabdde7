import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { Casualties } from '../../../dist/src/node/queue/casualties.js';

const entrant = (label) => ({
  label,
  spec: label,
  players: [{ source: label.startsWith('.') ? { file: label, hash: label } : { builtIn: label }, params: {} }],
});

/** Casualties of a run with a job for each of `pairings`, named by its index. */
function runOf(...pairings) {
  const orders = new Map(
    pairings.map((labels, from) => {
      const fixtures = [{ rules: resolveRules({}), entrants: labels.map(entrant) }];
      return [String(from), { batch: { seed: 's', fixtures }, from, sets: 5 }];
    }),
  );
  const casualties = new Casualties((job) => orders.get(job));
  let workers = 0;
  return {
    casualties,
    dieOn: (job, shared) => casualties.bury({ worker: `w${workers++}`, host: 'hub', playing: [String(job)], shared }),
    finish(job) {
      const order = orders.get(String(job));
      orders.delete(String(job));
      casualties.acquit(order);
    },
  };
}

const alike = (count) => Array(count).fill(['./a.js', 'random']);

test('any number of kills is forgiven, even at once, when the bot has come through a chunk', () => {
  const { casualties, dieOn, finish } = runOf(...alike(6));
  finish(0);
  for (const job of [1, 1, 2, 3, 4, 5]) expect(dieOn(job)).toBeUndefined();
  expect(casualties.account).toContain('6 workers on hub');
  [1, 2, 3, 4, 5].forEach(finish);
  expect(casualties.account).toBeUndefined();
});

test("a chunk's third death names every entrant with code, and the command plays that chunk", () => {
  const { dieOn, finish } = runOf(['./a.js', './b.js'], ['./a.js', './b.js']);
  finish(0);
  const verdicts = [1, 1, 1].map((job) => dieOn(job));
  expect(verdicts.slice(0, 2)).toEqual([undefined, undefined]);
  expect(verdicts[2]).toContain('playing ./a.js and ./b.js.');
  expect(verdicts[2]).toContain('capicu match ./a.js ./b.js --seed s --first-set 1 --games 10');
});

test('of two bots, the one that has never come through a chunk is named', () => {
  const { dieOn, finish } = runOf(...alike(1), ...Array(3).fill(['./a.js', './b.js']));
  finish(0);
  expect([1, 2, 3].map((job) => dieOn(job)).at(-1)).toContain('playing ./b.js.');
});

test('workers that served other runs too, or that came back, prove nothing', () => {
  const { casualties, dieOn } = runOf(...alike(3));
  for (const job of [0, 1, 2, 0]) expect(dieOn(job, true)).toBeUndefined();
  casualties.revive('w0');
  expect(dieOn(0, true)).toBeUndefined();
  expect(dieOn(0, true)).toContain('3 workers');
});
