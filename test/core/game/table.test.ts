// What a table needs besides stepping: the listings, layouts, analysis and records' text.
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SWITCH_NAMES } from '../../../dist/src/core/rules/switches.js';
import {
  InputError,
  layoutOf,
  loadGame,
  newGame,
  presets,
  readRecords,
  readRules,
  switches,
} from '../../../dist/src/game.js';
import { analyze } from '../../../dist/src/index.js';
import { recordsIn } from '../../../dist/src/node/files/records.js';
import { casesOf } from '../../support/bulk.js';
import { scratch } from '../../support/cli.js';

function played(rules, seed = '1') {
  const game = newGame({ rules, seed });
  while (!game.over) game.play(game.ask('random'));
  return game.record();
}

describe('rules', () => {
  test('every preset and every choice can be read as it is listed', () => {
    for (const { name } of presets) expect(readRules(name)).toEqual(newGame({ rules: name }).rules);
    expect(switches.map(({ name }) => name)).toEqual(SWITCH_NAMES);
    for (const { name, choices = [] } of switches) {
      for (const choice of choices) expect(String(readRules({ [name]: choice })[name])).toBe(choice);
    }
    const choicesOf = (wanted) => switches.find(({ name }) => name === wanted).choices;
    expect(['teams', 'max-pip', 'target'].map(choicesOf)).toEqual([['true', 'false'], ['6', '9', '12'], undefined]);
  });

  test('readRules takes typed values, and what it gave', () => {
    const rules = readRules({ 'round-bonuses': '100/75', 'hand-size': 'auto', bonuses: ['Big = 5 on out'] });
    expect(rules).toMatchObject({ 'round-bonuses': [100, 75], 'hand-size': 5, bonuses: ['big=5 on out'] });
    expect(readRules(rules)).toEqual(rules);
    expect(() => readRules({ players: 3 })).toThrow(InputError);
  });
});

describe('layoutOf', () => {
  const tables = fc.oneof(
    fc.constantFrom(...presets.map(({ name }) => ({ preset: name }))),
    fc.record({
      preset: fc.constantFrom('fives', 'five-up', 'muggins'),
      players: fc.integer({ min: 2, max: 8 }),
      'max-pip': fc.constantFrom(9, 12),
      'hand-size': fc.integer({ min: 2, max: 5 }),
    }),
  );

  test("is the view's layout at every turn and at the game's end, whichever end is named", () => {
    const property = fc.property(tables, fc.nat(), fc.infiniteStream(fc.nat()), (table, seed, picks) => {
      const game = newGame({ rules: { ...table, target: 30, streak: 'none', finish: 'reach' }, seed });
      const pick = (items) => items[picks.next().value % items.length];
      for (;;) {
        const { rules, rounds } = game.record();
        const { tiles, ends } = game.view().layout;
        const fromOpener = (seat) => (seat - tiles[0].seat + rules.players) % rules.players;
        const expected = { tiles: tiles.map((laid) => ({ ...laid, seat: fromOpener(laid.seat) })), ends };
        expect(layoutOf(rules, rounds.at(-1).turns)).toEqual(expected);
        if (game.over || game.round > 3) return;
        const [tile] = pick(game.moves).split('@');
        const fits = ends.filter(({ number }) => tile.split('-').includes(String(number)));
        game.play(fits.length > 0 ? `${tile}@${tiles[pick(fits).on].tile.join('-')}` : tile);
      }
    });
    fc.assert(property, { seed: 1, numRuns: casesOf(30) });
  });

  test('takes every finished round', () => {
    for (const { name } of presets) {
      for (const { turns } of played(name).rounds) {
        expect(layoutOf(name, turns).tiles).toHaveLength(turns.filter((turn) => turn.includes('-')).length);
      }
    }
  });

  test('takes any spelling', () => {
    expect(layoutOf('quinientos', ['[6|6]', '36', 'PASS', '3:1@3'])).toEqual(
      layoutOf('quinientos', ['6-6', '6-3@6-6', 'pass', '3-1@6-3']),
    );
  });

  test.each([
    ['6-6 5-4', 'turn 2: 5-4 fits no open end'],
    ['6-6 6-6', 'turn 2 (6-6): 6-6 was laid at turn 1'],
    ['6-6 7-6', 'turn 2: "7-6" is not in the double-6 set'],
    ['pass', 'turn 1 (pass): nobody passes'],
    ['6-6 draw', 'turn 2 (draw): no tile can be drawn'],
    ['6-6 pass pass pass pass 6-1', 'turn 6 (6-1@6-6): the round was over at turn 5'],
  ])('refuses %s', (turns, message) => {
    expect(() => layoutOf('quinientos', turns.split(' '))).toThrow(InputError);
    expect(() => layoutOf('quinientos', turns.split(' '))).toThrow(message);
  });
});

describe('game.analyze', () => {
  test.each([
    ['quinientos', {}],
    ['fives-spinner', { with: 'greedy', samples: 40, seed: 'x' }],
  ])("gives the command's rows in %s", async (preset, options) => {
    const record = { ...played(preset), game: 7 };
    const file = join(scratch({ games: JSON.stringify(record) }), 'games');
    for (const [index, move] of record.rounds[1].turns.slice(0, 12).entries()) {
      if (!move.includes('-')) continue;
      const place = { round: 2, turn: index + 1 };
      const { turns } = await analyze({ file, game: 7, ...place, ...options });
      const respelt = move.replace(/(\d)-(\d)/, '[$2|$1]');
      expect(loadGame(record, place).analyze({ played: respelt, ...options })).toEqual(turns[0].moves);
    }
  });

  test('needs no played move, refuses an illegal one, and changes nothing', () => {
    const game = loadGame(played('quinientos'), { round: 2 });
    const { moves } = game;
    expect(game.analyze({ samples: 32 }).map((row) => row.played)).toEqual(moves.map(() => false));
    expect(() => game.analyze({ played: 'pass' })).toThrow(InputError);
    expect(game.moves).toEqual(moves);
  });
});

describe('readRecords', () => {
  const whole = ['1', '2', '3'].map((seed, game) => ({ ...played('fives', seed), game }));
  const bare = whole.map(({ rules, rounds }) => ({ rules, rounds }));
  const flat = (record) => JSON.stringify(record);
  const pretty = (record) => JSON.stringify(record, null, 2);
  const outline = (text) => [...readRecords(text)].map((entry) => ('error' in entry ? 'error' : entry.game));

  test.each([
    ['lines', whole.toReversed().map(flat).join('\n')],
    ['a mark, blank lines and CRLF', `\uFEFF${bare.map(flat).join('\r\n \r\n')}\r\n`],
    ['pretty-printed with CR', bare.map(pretty).join('\n').replaceAll('\n', '\r')],
    ['a list', flat(bare)],
    ['a pretty list', `\n${pretty(whole)}`],
  ])('reads %s as the commands do', async (_, text) => {
    const file = join(scratch({ games: text }), 'games');
    const filed = [];
    for await (const { value, game, place } of recordsIn(file)) {
      filed.push({ line: Number(place.split(' ').at(-1)), game, record: value });
    }
    expect(filed).toHaveLength(3);
    expect([...readRecords(text)]).toEqual(filed);
  });

  test('a record that is cut anywhere loses no other', () => {
    const forms = [fc.constantFrom(whole, bare), fc.constantFrom(flat, pretty), fc.nat(2), fc.nat()];
    const property = fc.property(...forms, (records, write, bad, cut) => {
      const texts = records.map(write);
      texts[bad] = texts[bad].slice(0, 1 + (cut % (texts[bad].length - 1)));
      const expected = records.map((record, game) => {
        const line = [...texts.slice(0, game), ''].join('\n').split('\n').length;
        return game === bad ? { line, error: expect.stringContaining('not JSON') } : { line, game, record };
      });
      expect([...readRecords(texts.join('\n'))]).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: casesOf(200) });
  });

  test.each(['oops', '}', '[oops', 'a {', '5', 'null', '{"game":-1}'])('nor does the line %s', (line) => {
    expect(outline([flat(bare[0]), line, flat(bare[2])].join('\n'))).toEqual([0, 'error', 2]);
  });

  test('nor does a damaged record in a list, or one without its first line', () => {
    expect(outline(flat(bare).slice(0, -50))).toEqual([0, 1, 'error']);
    expect(outline(pretty(whole).replace('"game": 1,', '"game": 1'))).toEqual([0, 'error', 2]);
    expect(outline(`${pretty(bare[0]).slice(2)}\n${pretty(whole[1])}`)).toEqual(['error', 1]);
  });

  test.each(['game,winner\n', '{oops}\n', '12\n'])('gives up on many lines of %j', (line) => {
    const entries = [...readRecords(line.repeat(1000))];
    expect(entries).toHaveLength(101);
    expect(entries[100].error).toContain('Reading stopped');
    expect([...readRecords(line.repeat(1e6))]).toEqual([
      { line: 1, error: expect.stringContaining('no game records') },
    ]);
  });
});
