import { join } from 'node:path';
import { expect, test } from 'vitest';
import { at, shown } from '../../../dist/src/core/text/errors.js';
import { readSmallFile } from '../../../dist/src/node/files/files.js';
import { readName } from '../../../dist/src/core/text/names.js';
import { grouped, readBoolean, readInteger, readNumber } from '../../../dist/src/core/text/values.js';
import { scratch } from '../../support/cli.js';

test.each(['1e6', '1E+6', '1_000_000', '1,000,000', '1M', '1m', '1000k', ' 1000000 ', 1e6])(
  '%j is a million',
  (typed) => {
    expect(readInteger(typed, 'games', 1, 1e9)).toBe(1_000_000);
  },
);

test.each(['', ' ', 'k', '1,5', '1.5', '0x10', '1e99', '-1', 'Infinity', NaN, null, true, [[3]]])(
  '%j is no count',
  (typed) => {
    expect(() => readInteger(typed, 'games', 0, 1e9)).toThrow('games must be a whole number from 0 to 1,000,000,000');
  },
);

test('a suffix scales exactly, and fractions and signs are read', () => {
  expect(readInteger('2.01k', 'games', 0, 1e9)).toBe(2010);
  expect(readInteger('-0', 'games', 0, 1)).toBe(0);
  expect(readNumber('-.5', 'care', -1, 1)).toBe(-0.5);
  expect(() => readNumber('2', 'care', -1, 1)).toThrow('from -1 to 1');
});

test('only the whole part of a number is grouped', () => {
  expect([999, 1000, -1234567, 1234.56789].map(grouped)).toEqual(['999', '1,000', '-1,234,567', '1,234.56789']);
});

test('a boolean is a word for yes or no', () => {
  expect(['TRUE', 'yes', true, 'Off', false].map((typed) => readBoolean(typed, 'teams'))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(() => readBoolean('maybe', 'teams')).toThrow('teams must be true or false, not "maybe".');
});

test('an unknown name is offered the nearest, or all of them', () => {
  const read = (typed) => readName(typed, ['pip-dump', 'random'], 'strategy');
  expect(read('Pip_Dump')).toBe('pip-dump');
  expect(() => read('randon')).toThrow('Unknown strategy "randon". Did you mean random?');
  expect(() => read('constructor')).toThrow('The choices are pip-dump, random.');
});

test('an error carries the path to its key, and shows the value briefly on one line', () => {
  expect(() => at('rules', () => at(2, () => readBoolean(3, 'x')))).toThrow(
    expect.objectContaining({ path: ['rules', 2] }),
  );
  expect(shown('a\nb')).toBe('"a\\nb"');
  expect(shown('x'.repeat(1000))).toHaveLength(82);
});

test.each([
  ['UTF-8', Buffer.from('capicú’s\r\n')],
  ['UTF-8 with a mark', Buffer.from('\ufeffcapicú’s\r\n')],
  ['UTF-16LE', Buffer.from('\ufeffcapicú’s\r\n', 'utf16le')],
  ['UTF-16BE', Buffer.from('\ufeffcapicú’s\r\n', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('capicú\x92s\r\n', 'latin1')],
])('a small file may be saved as %s', (_, bytes) => {
  expect(readSmallFile(join(scratch({ file: bytes }), 'file'), 100)).toBe('capicú’s\n');
});

test('a file that is missing or too large is refused', () => {
  const folder = scratch({ large: 'x'.repeat(11) });
  expect(() => readSmallFile(join(folder, 'large'), 10)).toThrow('larger than the limit of 10 bytes');
  expect(() => readSmallFile(join(folder, 'absent'), 10)).toThrow('there is no such file');
});
