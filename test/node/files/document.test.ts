import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDocument } from '../../../dist/src/node/files/document.js';
import { InputError } from '../../../dist/src/core/text/errors.js';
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
  ['a Markdown fence', '```yaml\na: 1\n```', /a\.yaml:1: This line is a Markdown fence/],
  ['two documents', 'a: 1\n---\na: 2', /second document/],
  ['a large file', '#'.repeat(100_001), /limit of 100,000 bytes/],
  ['deep nesting', '['.repeat(50_000), /limit of 20 levels/],
  ['deep lists', '- '.repeat(40_000), /limit of 20 levels/],
  ['aliases that multiply', `a0: &a0 [x]\n${multiplying}`, /limit of 1,000 copies/],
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

test.each([
  ['[1,500]', '1,500'],
  ['[500,2,250]', '2,250'],
  ['[12,500]', '12,500'],
  ['[500, 10,250]', '10,250'],
  ['[[1,500]]', '1,500'],
])('%s is refused, since %s may be one number or two', (list, pair) => {
  const fix = `Write ${pair.replace(',', '')} for one, or "${pair.replace(',', ', ')}" with a space for two.`;
  expect(() => read(`a: 1\nb: ${list}`)).toThrow(`:2: ${pair} may be one number or two. ${fix}`);
});

test('a space, or a number that nobody would group, makes two values', () => {
  expect(read('[[1, 500], [50,100], [100,200,300], [0,500]]').value).toEqual([
    [1, 500],
    [50, 100],
    [100, 200, 300],
    [0, 500],
  ]);
});

test.each([
  ['a: 1\nseed: !mine abc', 2, '!mine'],
  ['a: 1\n!mine seed: abc', 2, '!mine'],
  ['a:\n  - 1\n  - !mine 2', 3, '!mine'],
  ['a: !mine\n  b: 1', 1, '!mine'],
  ['a: 1\nb: !mine [1]', 2, '!mine'],
  ['# a note\n--- !mine\na: 1', 2, '!mine'],
  ['seed: ! abc', 1, '!'],
  ['seed: !<tag:a,2000:b> abc', 1, '!<tag:a,2000:b>'],
  ['seed: !!binary YWJj', 1, '!!binary'],
  ['seed: !!timestamp 2024-01-31', 1, '!!timestamp'],
  ['rules: !!set {a, b}', 1, '!!set'],
  ['rules: !!omap [a: 1]', 1, '!!omap'],
])('the tag in %j is refused with its line', (content, line, tag) => {
  expect(() => read(content)).toThrow(`a.yaml:${line}: "${tag}" is a YAML tag that capicu does not read. Remove it`);
});

test.each([
  ['a: 1\nb: !!int abc', /:2: This value is not of the kind that its tag names/],
  ['a: !!seq {b: 1}', /:1: This value is not of the kind that its tag names/],
  ['%TAG !! tag:mine:\n---\na: !!str b', /:3: .* Remove the tag/],
  ['# a note\n%MINE 1\n---\na: 1', /:2: Unknown directive %MINE\. Remove this line/],
  ['%YAML 1.3\n---\na: 1', /:1: Unsupported YAML version 1\.3/],
  ['a: 1\nb: &c: 2', /:2: Anchor ending in : is ambiguous/],
  ['a: 1\nseed: {{seed}}', /:2: A list or a mapping stands where a key should/],
  ['&k a: 1\n*k : 2', /:2: This key is given twice/],
])('what YAML would drop or guess in %j is refused', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('plain tags are read, a YAML version changes nothing, and text may look like a tag', () => {
  const content =
    'a: !!str 7\nb: !!int "7"\nc: !!float 10.000\nd: "!x"\ne: x !y\nf: |\n  !z // w\ng: 2024-01-31\nh: no';
  const value = { a: '7', b: 7, c: '10.000', d: '!x', e: 'x !y', f: '!z // w\n', g: '2024-01-31', h: 'no' };
  expect(read(content).value).toEqual(value);
  expect(read(`%YAML 1.1\n---\n${content}`).value).toEqual(value);
});

test.each([
  ['// mine\n{"a": 1}', 1, '//'],
  ['{\n  // it\'s "mine": {\n  "a": 1\n}', 2, '//'],
  ['{\n  "a": 1, //mine\n  "b": 2\n}', 2, '//'],
  ['{\n  "a": 1 // mine\n}', 2, '//'],
  ['{\n  "a": 1//mine\n}', 2, '//'],
  ['{\n  "a": 1\n  // mine\n}', 3, '//'],
  ['{\n  "a": "b"// mine\n}', 2, '//'],
  ['{\n  "a": /* mine */ 1\n}', 2, '/*'],
  ['{"a": 1}\n/*\n * mine\n */', 2, '/*'],
])('the comment in the JSON %j is named', (content, line, mark) => {
  expect(() => readDocument(join(scratch({ 'a.json': content }), 'a.json'))).toThrow(
    `a.json:${line}: JSON has no comments. Remove the ${mark} comment.`,
  );
});

test.each([
  'a: 1\n// mine\nb: 2',
  'a: 1\nseed: abc // mine',
  'a: 1\nseed: abc// mine',
  'a: 1\n//b: 2',
  'a:\n  - b /* c */',
])('the comment in the YAML %j is named', (content) => {
  expect(() => read(content)).toThrow('a.yaml:2: A YAML comment starts with #');
});

test.each(['redis://host:6379/1', 'a//b', '//server/share/run', 'exec:./bot data/*.bin'])('%s is no comment', (a) => {
  expect(read(`a: ${a} # b // c\nd: "e // f"`).value).toEqual({ a, d: 'e // f' });
});

const copies = (more) => `a: &a x\nb: &b [${'*a,'.repeat(30)}]\nc: [${'*b,'.repeat(31)}${'*a,'.repeat(more)}]`;

test.each([
  ['100 aliases', 100, (count) => `a: &a x\nb: [${'*a,'.repeat(count)}]`],
  ['100 aliases', 100, (count) => `a: &a {x: 1}\nb: [${'{<<: *a},'.repeat(count)}]`],
  ['1,000 copies', 1000, (count) => copies(count - 30 - 31 * 31)],
  ['20 levels', 20, (count) => `${'['.repeat(count)}${']'.repeat(count)}`],
  ['20 levels', 20, (count) => `${'['.repeat(count)}1${']'.repeat(count)}`],
  ['20 levels', 20, (count) => `${'['.repeat(count - 1)}a: 1${']'.repeat(count - 1)}`],
  ['20 levels', 20, (count) => `${'- '.repeat(count)}1`],
  ['20 levels', 20, (count) => Array.from({ length: count }, (_, depth) => `${' '.repeat(depth)}a:`).join('\n')],
  ['100,000 bytes', 100_000, (count) => 'a: 1 #'.padEnd(count, 'x')],
])('the limit of %s is exact (%#)', (_, limit, content) => {
  expect(read(content(limit)).value).toBeTypeOf('object');
  expect(() => read(content(limit + 1))).toThrow(`limit of ${limit.toLocaleString('en-US')}`);
});
