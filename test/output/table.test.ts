import { expect, test } from 'vitest';
import { printable, renderTable } from '../../src/output/table.js';

test('text aligns left and figures right, by their width on screen', () => {
  const rows = [
    ['名人', '1,000', '9.0% to 11.0%'],
    ['capicu\u0301', '-2', '-'],
  ];
  expect(renderTable(['entrant', 'wins', 'interval'], rows).split('\n')).toEqual([
    'entrant   wins       interval',
    '名人     1,000  9.0% to 11.0%',
    'capicu\u0301      -2              -',
  ]);
});

test('a table may have no rows', () => {
  expect(renderTable(['a', 'b'], [])).toBe('a  b');
});

test('a cell cannot move the cursor, break its line or reverse its neighbours', () => {
  expect(renderTable(['label'], [['a\u001b[2J\nb\u202e']])).toBe('label\na\\u001b[2J\\u000ab\\u202e');
  expect(printable('capicú 🁣 \u009b')).toBe('capicú 🁣 \\u009b');
});
