import { expect, test } from 'vitest';
import { monteCarlo } from '../../../dist/src/bots.js';
import { lineText } from '../../../dist/src/core/playbook/line.js';
import { parsePlaybook } from '../../../dist/src/core/playbook/playbook.js';
import { InputError, newGame, readPlaybook, withParams } from '../../../dist/src/game.js';
import { streamOf } from '../search/positions.js';

const CLEAN = 'base greedy\nlast-tile = -60 if pips >= 3 times 2 * pips - 1';

test.each([
  '\ufeffBase: greedy\r\nLast-Tile=-60 IF pips>=3 TIMES 2*pips-1 # why\r\n',
  '```text\nbase “greedy”\n\tlast-tile\t=\t-60\tif pips >= 3 times 2 * pips - 1\n```',
  'base\u00a0greedy\u200b\nlast\u2011tile\u202f=\u2009−60 if pips ≥ 3 times 2 × pips – 1',
])('%j reads as if it were typed plainly', (text) => {
  const { base, lines } = parsePlaybook(text);
  expect([`base ${base.entrant}`, ...lines.map(lineText)].join('\n')).toBe(CLEAN);
});

test.each([
  ['a = 1 if doubel', 10, 'Did you mean double?'],
  ['a = 1 if opponent_left', 10, 'Did you mean next_left?'],
  ['a = 1 if next_pips', 10, 'would show hidden tiles'],
  ['a = 1 if partner_has_open', 10, 'would show hidden tiles'],
  ['a = 1 if passes', 10, 'only for bonuses'],
  ['a = 1 if end_held', 10, 'needs "for each end"'],
  ['a = 1 // why', 7, 'a comment starts with #'],
  ['a = 10.000', 5, 'Write 10000'],
  ['a = 1 000', 7, 'without spaces'],
  ['a = 10001', 5, 'within ±10,000'],
  ['a = 1 if “double”', 10, 'Leave out the quotes'],
  ['a = 1 times pips if double', 18, 'Put "if" before "times"'],
  ['my line = 1', 4, 'with hyphens'],
  ['  times pips', 3, 'Join the two'],
  ['bsae greedy', 1, 'Did you mean base?'],
  ['base gredy', 6, 'Did you mean greedy?'],
  ['base heuristic:pipz=1', 6, 'Did you mean pips?'],
  ['base expert', 6, 'does not go by weights or lines'],
  ['base learned', 6, 'does not go by weights or lines'],
  ['base ./other.playbook', 6, 'readPlaybook(text, { base })'],
])('%s is refused at column %i', (line, column, cause) => {
  const read = () => readPlaybook(`# A comment\n${line}`);
  expect(read).toThrow(InputError);
  expect(read).toThrow(expect.objectContaining({ path: [2, column], message: expect.stringContaining(cause) }));
});

test("readPlaybook's strategy serves as a policy, for advice and as a base", () => {
  const light = readPlaybook('light = 1 times pips');
  const heavy = readPlaybook('base ./light.playbook\nmore = 1 times pips', { base: light });
  const game = newGame({ rules: 'block' });
  while (game.moves.length < 3) game.play(game.moves[0]);
  const playouts = (policy) => game.view(game.seat).playouts({ samples: 20, policy }, streamOf(1));
  expect(playouts(heavy)).toEqual(playouts('pip-dump'));
  expect(playouts(withParams(light, { light: 0 }))).toEqual(playouts('random'));
  expect(game.advise({ with: light, samples: 20 }).moves).toEqual(game.advise({ with: 'pip-dump', samples: 20 }).moves);
  expect(game.ask(withParams(monteCarlo, { rollout: heavy }))).toBe(game.ask('monte-carlo:rollout=pip-dump'));
});
