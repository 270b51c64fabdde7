import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineText, PLAYBOOK_FACTS } from '../../../dist/src/core/playbook/line.js';
import { parsePlaybook } from '../../../dist/src/core/playbook/playbook.js';
import { habitOf, nameOf, sentenceOf } from '../../../dist/src/core/playbook/words/words.js';
import { anyPlaybook } from '../../support/playbooks.js';

const lineOf = (text) => parsePlaybook(`x = ${text}`).lines[0];

test.each([
  ['-5 if open_next_opened', 'avoid-opening-next-opened', 'Avoid opening a number that the next seat has opened.'],
  ['5 if cover_next_opened', 'cover-next-opened', 'Prefer covering a number that the next seat has opened.'],
  ['5 times pips', 'prefer-many-pips', 'Prefer laying a tile with many pips.'],
  ['5 if double times pips', 'prefer-double-by-pips', "Prefer laying a double, in proportion to the tile's pip count."],
  [
    '-5 for each end if next_left < 2 and not end_next_lacks',
    'avoid-end-not-next-lacks-next-left-max1',
    'Avoid leaving an end that the next seat is not known to lack when the next seat has at most 1 tile left.',
  ],
  [
    '5 if blocks and not (left > partner_left)',
    'prefer-blocks-if-left-upto-partner-left',
    'Prefer making a block when you have no more tiles left than your partner.',
  ],
])('%s is told in words', (text, name, sentence) => {
  expect([nameOf(lineOf(text)), sentenceOf(lineOf(text))]).toEqual([name, sentence]);
});

test('a habit follows "you"', () => {
  expect(habitOf(lineOf('-5 if open_next_opened')).does).toBe('open a number that the next seat has opened');
});

test('every fact has words of its own', () => {
  for (const fact of PLAYBOOK_FACTS) {
    for (const rule of [`if ${fact}`, `if not ${fact}`, `if ${fact} > 2`, `if double times ${fact}`]) {
      expect(sentenceOf(lineOf(`1 for each end ${rule}`))).not.toMatch(/_|undefined/);
    }
  }
});

test('any lines get names that one file can hold, even when they repeat', () => {
  const property = fc.property(anyPlaybook, (text) => {
    const { lines } = parsePlaybook(text);
    const taken = new Set();
    const named = [...lines, ...lines].map((line) => {
      const name = nameOf(line, taken);
      taken.add(name);
      expect(sentenceOf(line)).toMatch(/^(Avoid|Prefer) (?!.*(undefined|object|_)).+\.$/);
      return lineText({ ...line, name });
    });
    expect(parsePlaybook(named.join('\n')).lines.map(({ name }) => name)).toEqual([...taken]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
