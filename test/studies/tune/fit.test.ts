import { expect, test } from 'vitest';
import { parsePlaybook } from '../../../dist/src/core/playbook/playbook.js';
import { tune } from '../../../dist/src/index.js';
import { rewritten } from '../../../dist/src/studies/tune/playbook-file.js';
import { scratch } from '../../support/cli.js';

const FILES = {
  'club.playbook': 'heavy = 1 times pips\n',
  'empty.playbook': '',
  'full.playbook': Array.from({ length: 256 }, (_, line) => `l${line} = 1`).join('\n'),
};

test.each([
  [{ entrants: 'heuristic', discover: 3 }, /--discover adds lines to a playbook's file.*base heuristic/],
  [{ entrants: 'heuristic', against: 'self' }, /--against self is for a playbook/],
  [{ entrants: './empty.playbook' }, /no line to fit.*--discover/],
  [{ entrants: './full.playbook', discover: 1 }, /all the 256 lines/],
  [{ discover: 257 }, /discover.*256/],
  [{ discover: 1.5 }, /discover.*whole/],
  [{ params: 'hevy' }, /no line "hevy".*heavy/],
  [{ budget: 1999 }, /too small.*at least 2,000/],
  [{ against: ['self', 'gredy'] }, /gredy.*greedy/],
])('%j is refused', async (change, message) => {
  const options = { entrants: './club.playbook', against: 'random', budget: 5000, baseDir: scratch(FILES), ...change };
  await expect(tune(options)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test.each([
  ['a   =   10 times pips  # 10 = heavy', 'a   =  -42 times pips  # 10 = heavy'],
  ['a=-1,000 if double', 'a=-42 if double'],
  ['  a: +5\r\n\r\n# end\r\n', '  a: -42\r\n\r\n# end\r\n'],
  ['\ufeffa\u00a0=\u00a0\u22127\u200b if double', 'a\u00a0= -42 if double'],
  ['a-2 = 3', 'a-2 = -42'],
])('%j keeps its layout', (text, expected) => {
  const book = { ...parsePlaybook(text), text };
  const lines = book.lines.map((line) => ({ ...line, weight: -42 }));
  expect(rewritten(book, lines)).toBe(expected);
});
