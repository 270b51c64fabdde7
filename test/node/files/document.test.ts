import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDocument } from '../../../src/node/files/document.js';
import { InputError } from '../../../src/core/text/errors.js';
import { scratch } from '../../support/cli.js';

const read = (content) => readDocument(join(scratch({ 'a.yaml': content }), 'a.yaml'));

test.each([
  'label: ñu\ngames: 20\n',
  '\u00a0label:\u00a0ñu\n games: 20\n',
  '\ufefflabel: ñu\r\ngames: 20\r\n',
  '{\n\t"label": "ñu",\n\t"games": 20\n}',
  Buffer.from('\ufefflabel: ñu\r\ngames: 20', 'utf16le'),
])('a file reads the same however it was saved (%#)', (content) => {
  expect(read(content).value).toEqual({ label: 'ñu', games: 20 });
});

test('a number keeps the way that it was typed', () => {
  expect(read('[007, 1e3, 12345678901234567890, 7]').value).toEqual(['007', '1e3', '12345678901234567890', 7]);
});

test("an error's path leads to its line, or to the nearest line above", () => {
  const document = read('games: 1\nEntrants:\n  - random\n  - label: a\n    strategy: b\n');
  const locate = (...path) => document.locate(new InputError('Wrong.', path)).message;
  expect(locate('entrants', 1, 'strategy')).toMatch(/a\.yaml:5: Wrong\.$/);
  expect(locate('entrants', 0, 'missing')).toMatch(/a\.yaml:3: Wrong\.$/);
  expect(locate('missing')).toMatch(/a\.yaml: Wrong\.$/);
});

const multiplying = Array.from({ length: 9 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n');

test.each([
  ['bad syntax', 'a: 1\nb: c: d', /a\.yaml:2: This is not valid YAML/],
  ['a repeated key', 'a: 1\na: 2', /a\.yaml:2: This key is given twice/],
  ['two documents', 'a: 1\n---\na: 2', /second document/],
  ['a large file', '#'.repeat(100_001), /limit of 100,000 bytes/],
  ['deep nesting', '['.repeat(50_000), /limit of 20 levels/],
  ['deep lists', '- '.repeat(40_000), /limit of 20 levels/],
  ['aliases that multiply', `a0: &a0 [x]\n${multiplying}`, /limit of 100 copies/],
  ['an alias inside itself', 'a: &a [*a]', /contains itself/],
  ['an alias of nothing', 'a: *b', /has no anchor/],
])('%s is refused', (_, content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('within brackets, a thousands separator stays in its number unless two numbers may be meant', () => {
  expect(read('{a: 2,000, b: 1,000,000, c: 1,500, d: [500, 2,000], e: [0,50,100]}').value).toEqual({
    a: '2,000',
    b: '1,000,000',
    c: '1,500',
    d: [500, '2,000'],
    e: [0, 50, 100],
  });
});
