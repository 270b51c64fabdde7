import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heuristic, pipDump } from '../../../dist/src/bots.js';
import { referee } from '../../../dist/src/core/records/referee.js';
import { InputError, loadGame, newGame, RunError } from '../../../dist/src/game.js';
import { casesOf } from '../../support/bulk.js';
import { handMade, stripped } from '../../support/games.js';
import { anyRules } from '../../support/rules.js';

/** Some mixes of switches seldom score, so a game is cut off. */
function finish(game, strategy = 'random', each = () => {}) {
  while (!game.over && game.round < 9) each(game.play(game.ask(strategy)));
  return game.record();
}

function forAnyGame(check, numRuns = 60) {
  fc.assert(
    fc.property(anyRules, fc.nat(1e6), (rules, dealSet) => void check(() => newGame({ rules, dealSet }))),
    { seed: 1, numRuns: casesOf(numRuns) },
  );
}

const after = (moves, game) => {
  for (let made = 0; made < moves && !game.over; made++) game.play(game.ask('random'));
  return game;
};

test('there is a move until the game is over, and the record so far always replays', () => {
  forAnyGame((start) => {
    const game = start();
    finish(game, 'random', (events) => {
      expect(game.moves.length === 0).toBe(game.over);
      if (events.some(({ type }) => type === 'round-end')) expect(referee(game.record(), 0)).toEqual(game.record());
    });
    expect(game.over).toBe(game.winner !== null);
  }, 15);
});

test('the events tell every turn, point and result of the record', () => {
  forAnyGame((start) => {
    const game = start();
    const events = game.events();
    const { rounds, scores, winner } = finish(game, 'random', (told) => events.push(...told));
    const told = (...types) => events.filter(({ type }) => types.includes(type));
    expect(game.events()).toEqual(events);
    expect(told('deal').map(({ seat }) => seat)).toEqual(rounds.map(({ firstSeat }) => firstSeat));
    expect(told('tile', 'draw', 'pass').map(({ move, type }) => move ?? type)).toEqual(rounds.flatMap((r) => r.turns));
    const scored = (side) => told('points').reduce((sum, event) => sum + (event.side === side ? event.points : 0), 0);
    expect(scores.map((_, side) => scored(side))).toEqual(scores);
    const ended = rounds.filter(({ end }) => end).map(({ end, winner, points }) => ({ end, winner, points }));
    expect(told('round-end')).toMatchObject(ended);
    expect(told('game-end')).toEqual(game.over ? [{ type: 'game-end', winner, scores }] : []);
  });
});

test('going out is told with its points by source and the hands left', () => {
  const game = loadGame(handMade({ target: 15 }, ['5-5 5-0', '5-4 6-2'], '5-5 5-4@5-5'));
  expect(game.play('[0|5]')).toEqual([
    { type: 'tile', seat: 0, move: '5-0@5-5', tile: '5-0', against: '5-5', on: 5 },
    { type: 'points', side: 0, source: 'award', label: 'award', points: 5 },
    {
      ...{ type: 'round-end', brokeStreak: false, round: 1, end: 'out', winner: 0, seat: 0 },
      ...{ points: [15, 0], scores: [15, 0], pipsLeft: [0, 8], hands: [[], ['6-2']] },
    },
    { type: 'game-end', winner: 0, scores: [15, 0] },
  ]);
  expect(() => game.play('6-2')).toThrow(/game is over/);
  expect(() => game.ask('random')).toThrow(InputError);
});

test('hints, views and illegal moves change nothing', () => {
  forAnyGame((start) => {
    const game = start();
    const meddle = () => {
      if (game.over) return;
      expect(game.ask('greedy')).toBe(game.ask('greedy'));
      game.ask('random');
      game.view().best(() => 0);
      for (const move of ['pass', 'draw', '13-0', 'x', '', null, 7, {}])
        expect(() => game.play(move)).toThrow(InputError);
    };
    meddle();
    expect(finish(game, 'random', meddle)).toEqual(finish(start()));
  }, 4);
});

test("a seat's stream advances only if the move that was asked for is played", () => {
  const draws = [];
  const first = { create: () => ({ choose: (view, random) => (draws.push(random.float()), view.move(0)) }) };
  const game = newGame({ rules: { preset: 'block', 'first-lead': 'lot', 'hand-size': 14 } });
  const { seat } = game;
  for (const index of [1, 0, 0]) {
    while (game.seat !== seat || game.moves.length < 2) game.play(game.moves[0]);
    game.ask(first);
    game.ask(first);
    game.play(game.moves[index]);
  }
  expect(draws).toEqual([draws[0], draws[0], expect.not.closeTo(draws[0], 9)]);
});

test('a bot hears of every round, those before it was first asked too', () => {
  const heard = [];
  const listener = { create: () => ({ choose: (view) => view.move(0), onRoundEnd: (result) => heard.push(result) }) };
  const game = newGame();
  while (!game.over) game.play(game.ask(game.seat === 1 && game.round > 1 ? listener : 'random'));
  const told = heard.map(({ end, points, history }) => ({ end, points, turns: history.map(({ turn }) => turn) }));
  expect(game.record().rounds).toMatchObject(told);
});

test('a bot at fault is named, and loses no game', () => {
  const game = after(1, newGame({ rules: { 'first-lead': 'lot' } }));
  while (game.moves.length < 2) game.play(game.moves[0]);
  const before = game.clone();
  expect(() => game.ask({ name: 'index', create: () => ({ choose: () => 0 }) })).toThrow(/index returned an illegal/);
  expect(() => game.ask('exprt')).toThrow(/Did you mean expert/);
  expect(() => game.ask(undefined)).toThrow(InputError);
  expect(finish(game)).toEqual(finish(before));
});

test('a strategy object plays as its text does, with its defaults for the rules', () => {
  const played = (strategy) => finish(newGame({ rules: 'fives' }), strategy);
  expect(played(pipDump)).toEqual(played('pip-dump'));
  expect(played(heuristic)).toEqual(played('heuristic'));
  const light = { create: (_, rules) => heuristic.create({ pips: -32 }, rules) };
  expect(played(light)).toEqual(played('heuristic:pips=-32'));
  expect(played(light)).not.toEqual(played('heuristic'));
});

test('a clone plays on as the original would, and neither moves the other', () => {
  forAnyGame((start) => {
    const game = after(9, start());
    const before = game.record();
    const ending = finish(game.clone());
    expect(game.record()).toEqual(before);
    expect(finish(game)).toEqual(ending);
  });
});

test('no view tells two deals apart that differ only in tiles hidden from it', () => {
  const seen = (view) => ({
    ...Object.fromEntries(['hand', 'unseen', 'ends', 'history', 'moveCount', 'seat'].map((key) => [key, view[key]])),
    lacks: [0, 1, 2, 3, 4, 5, 6].map((number) => view.lacks(1, number)),
  });
  const drawing = (tile) => {
    const record = handMade({}, ['6-6 6-1 1-1', '3-2 4-2 2-1'], '6-6');
    const [round] = record.rounds;
    round.boneyard = [tile, ...round.boneyard.filter((other) => other !== tile)];
    return loadGame(record);
  };
  const [one, other] = [drawing('6-5'), drawing('6-0')];
  expect([one.seat, one.moves, other.moves]).toEqual([1, ['6-5@6-6'], ['6-0@6-6']]);
  expect(seen(one.view(0))).toEqual(seen(other.view(0)));
  expect(seen(one.view(0))).toMatchObject({ seat: 0, moveCount: 0, lacks: Array(7).fill(false) });
  expect(() => one.view(0).sample({ int: () => 0 })).toThrow(/not to move/);
  expect(() => one.view(2)).toThrow(InputError);
});

test('a tile may go on either of two interchangeable ends, and views then name the right one', () => {
  const hands = ['6-6 6-1 4-1 1-0 5-4', '6-2 4-2 4-3 4-0 5-5'];
  const opening = handMade({ preset: 'block' }, hands, '6-6 6-2@6-6 6-1@6-6 4-2@6-2 4-1@6-1');
  for (const [played, left] of [
    ['4-1', '4-2'],
    ['4-2', '4-1'],
  ]) {
    const game = loadGame(opening);
    game.play(`4-3@${played}`);
    const view = game.view();
    expect(game.moves).toEqual([`5-4@${left}`]);
    expect(view.notation(view.move(0))).toBe(`5-4@${left}`);
    expect(view.history.at(-1).turn).toBe(`4-3@${played}`);
    const echo = { create: () => ({ choose: () => 0, onRoundEnd: ({ history }) => (turns = history) }) };
    let turns;
    game.play(game.ask(echo));
    while (game.round === 1) game.play(game.moves[0]);
    expect(turns.map(({ turn }) => turn)).toEqual(game.record().rounds[0].turns);
  }
});

test('whichever ends are played on, the layout, the history and the record agree', () => {
  forAnyGame((start) => {
    const game = start();
    while (!game.over && game.round === 1) {
      const view = game.view();
      const { tiles, ends } = view.layout;
      const text = (index) => tiles[index].tile.join('-');
      const { turns } = game.record().rounds[0];
      const pictured = tiles.map(({ against }, index) => text(index) + (against === null ? '' : `@${text(against)}`));
      expect(pictured).toEqual(turns.filter((turn) => /\d/.test(turn)));
      expect(view.history.map(({ turn }) => turn)).toEqual(turns);
      const tile = view.tile(view.move(0));
      const last = ends.findLast(({ number }) => tile.includes(number));
      game.play(last ? `${tile.join('-')}@${text(last.on)}` : game.moves[0]);
    }
  });
});

test('a loaded game stands before the turn asked for, and is then dealt as the record was', () => {
  forAnyGame((start) => {
    const record = finish(start());
    expect(loadGame(record).record()).toEqual(record);
    const game = loadGame(stripped(record), { round: 1 });
    for (const turn of record.rounds.flatMap(({ turns }) => turns)) if (/\d/.test(turn)) game.play(turn);
    expect(game.record().rounds).toEqual(record.rounds);
    const { turns } = record.rounds[0];
    const laid = turns.findLastIndex((turn) => /\d/.test(turn));
    const loaded = loadGame(record, { round: 1, turn: laid + 1 });
    expect(loaded.record().rounds.map(({ turns }) => turns)).toEqual([turns.slice(0, laid)]);
    expect(loaded.moves).toContain(turns[laid]);
  });
});

test("rounds past a record's are dealt from its seed, or else from the option", () => {
  const second = (game) => finish(game).rounds[1].hands;
  const record = after(3, newGame({ seed: 'own', dealSet: 4 })).record();
  expect(second(loadGame(record, { seed: 'spare' }))).toEqual(second(newGame({ seed: 'own', dealSet: 4 })));
  expect(second(loadGame(stripped(record), { seed: 'spare' }))).toEqual(second(newGame({ seed: 'spare' })));
  expect(second(loadGame(stripped(record)))).toEqual(second(newGame()));
});

test.each([
  [() => newGame({ sed: 1 }), /Did you mean seed/],
  [() => newGame('fives'), /options must be an object/],
  [() => newGame({ rules: { players: 3 } }), /needs four players/],
  [() => newGame({ dealSet: -1 }), /dealSet must be a whole number/],
  [() => newGame({ seats: ['me'] }), /must list 4 labels/],
  [() => loadGame(finish(newGame()), { round: 99 }), /round must be a whole number from 1 to/],
  [() => loadGame(finish(newGame()), { round: 1, turn: 99 }), /turn of round 1 must be/],
  [() => loadGame(finish(newGame()), { turn: 2 }), /Add round/],
])('bad options are refused: %#', (start, message) => {
  expect(start).toThrow(InputError);
  expect(start).toThrow(message);
});

test('an illegal record is refused as replay refuses it', () => {
  expect(() => loadGame(handMade({}, ['5-5 5-0', '5-4 6-2'], '5-5 pass'))).toThrow(RunError);
});
