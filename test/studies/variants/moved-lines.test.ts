import { expect, test } from 'vitest';
import { adaptedRows, movedTables } from '../../../dist/src/studies/variants/refits.js';

const fitted = (name, weight) => ({ name, weight, interval: [weight - 10, weight + 10] });

/** The rows printed for one playbook, fitted once under the base and once under a variant. */
function printed(base, variant) {
  const playbooks = [{ entrant: 'mine', refits: [[{ lines: base }], [{ lines: variant }]] }];
  return movedTables(adaptedRows(playbooks, [{ name: 'base' }, { name: 'other' }]))[0].rows.map((row) => row.slice(2));
}

test('a line that decides on one side only is said to, and is given no change in weight', () => {
  const base = [fitted('ends', 500), { name: 'begins', weight: 300 }, fitted('stays', 100)];
  const variant = [{ name: 'ends', weight: 500 }, fitted('begins', 300), fitted('stays', 101)];
  expect(printed(base, variant)).toEqual([
    ['ends', '', 'decides no move'],
    ['begins', '300 (290 to 310)', 'comes into play'],
  ]);
});

test('of many lines that move, the clearest ten are printed', () => {
  const lines = (step) => Array.from({ length: 13 }, (_, at) => fitted(`line-${at}`, step * (at + 1)));
  const names = printed(lines(0), lines(100)).map(([name]) => name);
  expect(names).toEqual([...[12, 11, 10, 9, 8, 7, 6, 5, 4, 3].map((at) => `line-${at}`), 'and 3 more in adapted.csv']);
});
