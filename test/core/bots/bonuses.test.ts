import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadGame, newGame, position } from '../../../dist/src/game.js';
import { analyze } from '../../../dist/src/index.js';
import expert from '../../../dist/strategies/expert.js';
import heuristic from '../../../dist/strategies/heuristic.js';
import { ROOT, scratch } from '../../support/cli.js';
import { handMade } from '../../support/games.js';

// Seat 1 holds 6-5 and 6-1 against 6-6, and can lay them in either order. Each bonus pays for one order alone.
describe.each([
  ['lay', 'low == 5 and left == 1', '6-5'],
  ['lay', 'low == 1 and left == 1', '6-1'],
  ['out', 'low == 1', '6-5'],
  ['out', 'low == 5', '6-1'],
])('a bonus on %s if %s', (event, condition, tile) => {
  const rules = { preset: 'block', 'hand-size': 2, target: 1000, bonuses: [`order=200 on ${event} if ${condition}`] };
  const record = handMade(rules, ['6-6 0-0', '6-5 6-1'], '6-6');

  test(`makes each bot that can see it play ${tile}`, () => {
    const bots = ['monte-carlo', 'expert', ...(event === 'lay' ? ['greedy', 'heuristic'] : [])];
    for (const bot of bots) expect(loadGame(record).ask(bot), bot).toContain(tile);
  });

  test('counts in view.points only if it is paid on lay', () => {
    const game = loadGame(record);
    const view = game.view(1);
    expect(game.moves.map((_, index) => view.points(view.move(index)))).toEqual(
      game.moves.map((move) => (event === 'lay' && move.includes(tile) ? 200 : 0)),
    );
  });

  test('decides solve', () => {
    const solver = {
      create: () => ({
        choose(view, random) {
          const totals = new Array(view.moveCount).fill(0);
          for (let world = 0; world < 20; world++) {
            view
              .sample(random)
              .solve()
              .forEach((margin, index) => (totals[index] += margin));
          }
          expect(Math.abs(totals[0] - totals[1]) / 20).toBeGreaterThan(50);
          return view.best((_, index) => totals[index]);
        },
      }),
    };
    expect(loadGame(record).ask(solver)).toContain(tile);
  });

  test('decides advise and analyze', async () => {
    const advice = position({ rules, hand: '6-5 6-1', played: '6-6' }).advise({ samples: 128 });
    expect(advice.best).toContain(tile);
    expect(advice.moves[1].loss_low).toBeGreaterThan(50);

    const file = join(scratch({ 'games.jsonl': JSON.stringify(record) }), 'games.jsonl');
    const { turns } = await analyze({ file, turn: 'next', samples: 128 });
    expect(turns[0].moves.find(({ best }) => best).move).toContain(tile);
  });
});

test('heuristic plays fives-and-threes with the weights that its experiment found', () => {
  const { params } = JSON.parse(readFileSync(join(ROOT, 'results/tune-laying/best.json'), 'utf8'));
  expect(heuristic.defaults(newGame({ rules: 'fives-and-threes' }).rules)).toEqual(params);
});

test.each([
  ['quinientos', 4],
  ['venezuelan', 0.4],
  ['fives', 0.4],
  ['jamaican', 0.02],
  ['fives-and-threes', 0.02],
])("expert's prior in %s is %d", (rules, prior) => {
  expect(expert.defaults(newGame({ rules }).rules).prior).toBe(prior);
});
