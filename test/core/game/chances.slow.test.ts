import { expect, test } from 'vitest';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { newGame, position } from '../../../dist/src/game.js';
import { heuristic } from '../../../dist/src/bots.js';

const stream = () => new Stream().start(seedKey('chances'), 0, 0, 2);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
/** `heuristic`, as code that the kernel cannot play. */
const IN_CODE = {
  params: heuristic.params,
  defaults: heuristic.defaults,
  create(params, rules) {
    const { choose } = heuristic.create(params, rules);
    return { choose: (view, random) => choose(view, random) };
  },
};

const RULES = [
  { preset: 'quinientos', target: 250, 'blocked-round-bonus': 'carry' },
  { preset: 'fives', target: 60 },
  { preset: 'fives-and-threes', target: 21 },
  { preset: 'jamaican', target: 2 },
  { preset: 'block', players: 3, target: 40, 'next-lead': 'as-first' },
];

test.each(RULES)('the chances come true under %j', (rules) => {
  const random = stream();
  const errors = Array.from({ length: 400 }, (_, dealSet) => {
    const game = newGame({ rules, dealSet });
    const looks = [];
    while (!game.over) {
      const move = game.ask('heuristic');
      if (random.int(8) === 0) {
        const view = game.view();
        const chances = view.playouts({ samples: 32, policy: 'heuristic', value: 'game' }, random);
        looks.push({ side: view.side, chance: chances[game.moves.indexOf(move)] });
      }
      game.play(move);
    }
    // Chances that are too bold, or too timid, move this from 0.
    const even = 1 / game.scores.length;
    return looks.reduce((sum, { side, chance }) => sum + (chance - even) * (+(side === game.winner) - chance), 0);
  });
  expect(Math.abs(mean(errors))).toBeLessThan(3 * Math.sqrt(mean(errors.map((error) => error * error)) / 400));
});

test.each(RULES)('lanes and plain code give the same advice under %j, draws and all', (rules) => {
  const game = newGame({ rules, seed: 5 });
  while (!game.over) {
    expect(game.advise({ with: IN_CODE, samples: 64 }).moves).toEqual(
      game.advise({ with: 'heuristic', samples: 64 }).moves,
    );
    game.play(game.ask('random'));
  }
});

test('advise and analyze give one position the same figures, draws and all', () => {
  const game = newGame({ rules: 'fives', seed: 2 });
  const figures = (rows) => Object.fromEntries(rows.map((row) => [row.move, [row.margin, row.win_chance]]));
  while (game.round < 3 && !game.over) {
    expect(figures(game.analyze({ samples: 64 }))).toEqual(figures(game.advise({ samples: 64 }).moves));
    game.play(game.ask('random'));
  }
  expect(game.events().some(({ type }) => type === 'draw')).toBe(true);
});

test('a sure win is best, though another move scores more', () => {
  const played = '44 42 43 32@43 62@42 64@62 draw draw draw 21@32';
  const { moves } = position({ rules: 'fives', hand: '61 54 41 20', played, round: 4, scores: [85, 85] }).advise({
    with: 'heuristic',
  });
  expect(moves[0]).toMatchObject({ move: '6-1@2-1', win_chance: 1, win_chance_low: 1, win_chance_loss_high: 0 });
  expect(moves[0].margin_low).toBe(moves[0].margin_high);
  expect(moves.some(({ loss_high }) => loss_high < 0)).toBe(true);
});

test('a tile that wins as it is laid is charged nothing', () => {
  let seen = 0;
  for (let dealSet = 0; dealSet < 40; dealSet++) {
    const game = newGame({ rules: { preset: 'fives', target: 30 }, dealSet });
    while (!game.over) {
      const [played, view] = [game.ask('greedy'), game.view()];
      if (view.scores[view.side] + view.points(view.move(game.moves.indexOf(played))) >= 30) {
        const [row] = game.analyze({ played, samples: 32 });
        expect(row).toMatchObject({ played: true, picked: true, loss: 0, win_chance_low: 1, win_chance_loss: 0 });
        seen++;
      }
      game.play(played);
    }
  }
  expect(seen).toBeGreaterThan(10);
});

const OPENING = { hand: '6-3 5-5 4-1 2-0 3-3 1-0 4-4', round: 9, lead: 'free' };
const adviceAt = (rules, scores, hand = OPENING.hand) =>
  position({ ...OPENING, rules, scores, hand }).advise({ samples: 256 }).moves;

test('where the game is all but decided, points decide', () => {
  const moves = adviceAt({ target: 100_000 }, [90_000, 0]);
  expect(moves.map(({ win_chance }) => win_chance)).toEqual(moves.map(() => 1));
  expect(moves).toEqual(moves.toSorted((a, b) => b.margin - a.margin));
  expect(moves[0].win_chance_low).toBeLessThan(1);
});

test('in a long race, a lead counts by the root of what is left', () => {
  const chanceAt = (target, lead) => adviceAt({ preset: 'doscientos', target }, [lead, 0])[0].win_chance;
  expect(chanceAt(100_000, 2000)).toBeGreaterThan(0.65);
  expect(Math.abs(chanceAt(100_000, 2000) - chanceAt(25_000, 1000))).toBeLessThan(0.02);
  const eight = { preset: 'block', players: 8, 'hand-size': 3, target: 100_000 };
  expect(adviceAt(eight, Array(8).fill(0), '6-3 5-5 4-1')[0].win_chance).toBeCloseTo(1 / 8, 1);
});
