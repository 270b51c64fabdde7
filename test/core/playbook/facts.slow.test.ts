// Each fact as a user would work it out in choose, from the view alone.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FACTS, namesFor } from '../../../dist/src/core/language/facts.js';
import { Use } from '../../../src/core/language/facts.js';
import { scoresOf } from '../../../dist/src/core/strategy/view-scores.js';
import { weighingOf } from '../../../dist/src/core/strategy/weighing-bot.js';
import { heuristic } from '../../../dist/src/bots.js';
import { newGame, presets, readPlaybook, readRules } from '../../../dist/src/game.js';
import { readPage } from '../../support/manual.js';
import { anyRules } from '../../support/rules.js';
import { positions, streamOf, viewOf, withHiddenShuffled } from '../search/positions.js';

const NAMES = namesFor(Use.Playbook);
const upTo = (count) => [...Array(count).keys()];
const movesOf = (view) => upTo(view.moveCount).map((index) => view.move(index));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const carrying = (tiles, number) => tiles.filter((tile) => tile.includes(number));
const hasDouble = (tiles, number) => tiles.some(([high, low]) => high === number && low === number);
const isOfEnd = (name) => /^end(_|$)/.test(name);

/** The facts of a move, with `end` standing for one number. `wins` and `round_bonus` have tests of their own. */
function factsOf(view, move, rules, end) {
  const { players, teams } = rules;
  const { unseen, history, layout, scores, ends } = view;
  const [high, low] = view.tile(move);
  const held = view.hand.filter((tile) => tile[0] !== high || tile[1] !== low);
  const after = [...new Set(view.endsAfter(move))];
  const [lead] = layout.tiles;
  const [cover, open] = [view.covers(move), view.opens(move)];
  const others = ends.filter((_, index) => index !== ends.indexOf(cover));
  const numbers = { cover, open, far: others.length > 0 ? Math.max(...others) : cover, end };
  const later = (steps) => (view.seat + steps) % players;
  const seats = { own: view.seat, next: later(1), partner: later(2), prev: later(players - 1) };
  const left = (seat) => view.handSize(seat) - (seat === view.seat ? 1 : 0);
  const fitting = (tiles) => tiles.filter((tile) => tile.some((half) => after.includes(half)));
  const inTurn = upTo(players).map((step) => later(step + 1));
  const mano = inTurn.find((seat) => left(seat) === Math.min(...inTurn.map(left)));
  const undrawable = rules.draw === 'none' ? Infinity : rules.reserve;
  const facts = {
    ...numbers,
    ...{ high, low, pips: high + low, double: high === low, left: held.length, laid: layout.tiles.length + 1 },
    ...{ round: view.round, target: rules.target, players, double_blank_bonus: rules['double-blank-bonus'] },
    count: view.countAfter(move),
    equal_ends: after.length === 1,
    boneyard: Math.max(0, view.boneyardSize - undrawable),
    own_score: scores[view.side],
    other_score: Math.max(...scores.filter((_, side) => side !== view.side)),
    lead: lead?.tile[0] ?? 0,
    held_pips: sum(held.flat()),
    unseen_pips: sum(unseen.flat()),
    held_doubles: held.filter(([a, b]) => a === b).length,
    held_numbers: new Set(held.flat()).size,
    points: view.weigh(move, { points: 1 }),
    playable: view.playableAfter(move),
    replies: view.weigh(move, { replies: 1 }),
    capicu: view.weigh(move, { capicu: 1 }),
    blocks: held.length > 0 && fitting([...held, ...unseen]).length === 0,
  };
  for (const [name, number] of Object.entries(numbers)) {
    facts[`${name}_held`] = carrying(held, number).length;
    facts[`${name}_unseen`] = carrying(unseen, number).length;
    facts[`${name}_double_held`] = hasDouble(held, number);
    facts[`${name}_double_unseen`] = hasDouble(unseen, number);
    facts[`${name}_led`] = lead?.tile.includes(number) ?? false;
  }
  for (const [who, seat] of Object.entries(seats)) {
    const say = (name, value) => (facts[name] = who === 'partner' && !teams ? 0 : value);
    const laid = layout.tiles.filter((each) => each.seat === seat);
    const lacks = (number) => view.lacks(seat, number);
    const isStuckOn = (number) => lacks(number) || carrying(unseen, number).length === 0;
    say(`${who}_left`, left(seat));
    say(`${who}_led`, seat === (lead?.seat ?? view.seat));
    say(
      `${who}_passed`,
      history.some((each) => each.seat === seat && ['pass', 'draw'].includes(each.turn)),
    );
    say(`${who}_mano`, seat === mano);
    say(`${who}_fits`, fitting(who === 'own' ? held : unseen.filter((tile) => !tile.some(lacks))).length);
    say(`${who}_stuck`, who === 'own' ? fitting(held).length === 0 : after.every(isStuckOn));
    for (const [name, number] of Object.entries(numbers)) {
      const covers = (each) => each.against !== null && each.covers === number && each.leaves !== number;
      const opens = (each) => (each.against === null ? each.tile[1] : each.leaves) === number;
      say(`${name}_${who}_lacks`, lacks(number));
      say(`${name}_${who}_opened`, laid.some(opens));
      say(`${name}_${who}_covered`, laid.some(covers));
    }
  }
  return facts;
}

/** Each end weighs differently, so that no two faults cancel. */
const lineFor = (name) => (isOfEnd(name) ? `x = 1 for each end times ${name} * (end + 1)` : `x = 1 times ${name}`);
const BOOKS = new Map(NAMES.map((name) => [name, readPlaybook(lineFor(name))]));

/** By move, what a playbook makes of these facts. */
function readByPlaybook(view, rules, names) {
  const scores = names.map((name) => movesOf(view).map(scoresOf(view, weighingOf(BOOKS.get(name).create({}, rules)))));
  return upTo(view.moveCount).map((index) => Object.fromEntries(names.map((name, at) => [name, scores[at][index]])));
}

function forPositions(numRuns, check, everyNth = 1, rounds = 2) {
  const visit = (rules, seed) => {
    let count = seed;
    for (const round of positions(rules, seed, rounds))
      if (count++ % everyNth === 0) check(round, viewOf(round), rules);
  };
  for (const [seed, { name }] of presets.entries()) visit(readRules(name), seed);
  fc.assert(fc.property(anyRules, fc.nat(1e6), visit), { seed: 1, numRuns, endOnFailure: true });
}

test('every fact is what the view shows', () => {
  const names = NAMES.filter((name) => !['wins', 'round_bonus'].includes(name));
  const seen = new Set();
  forPositions(
    25,
    (_, view, rules) => {
      const expected = movesOf(view).map((move) => {
        const byEnd = [...new Set(view.endsAfter(move))].map((end) => factsOf(view, move, rules, end));
        const valueOf = (name) =>
          isOfEnd(name) ? sum(byEnd.map((facts) => facts[name] * (facts.end + 1))) : Math.min(1000, byEnd[0][name]);
        for (const name of names) if (valueOf(name) > 0) seen.add(name);
        return Object.fromEntries(names.map((name) => [name, valueOf(name)]));
      });
      expect(readByPlaybook(view, rules, names)).toEqual(expected);
    },
    3,
  );
  // A seat does not lack the numbers of a tile that it holds.
  expect(names.filter((name) => !seen.has(name))).toEqual(['cover_own_lacks', 'open_own_lacks']);
});

test.each(['forfeit', 'carry'])('round_bonus is what the deal announces, where a blocked one is %s', (blocked) => {
  const rules = readRules({ 'blocked-round-bonus': blocked, 'round-bonuses': [90, 70, 50, 30, 20, 10, 5, 3, 1] });
  const game = newGame({ rules });
  while (!game.over) {
    const { bonus } = game.events().findLast(({ type }) => type === 'deal');
    expect(readByPlaybook(game.view(game.seat), rules, ['round_bonus'])[0]).toEqual({ round_bonus: bonus });
    game.play(game.moves[0]);
  }
});

test('no fact depends on a hidden tile', () => {
  forPositions(
    15,
    (round, view, rules) => {
      const shuffled = viewOf(withHiddenShuffled(round, streamOf(1)));
      expect(readByPlaybook(shuffled, rules, NAMES)).toEqual(readByPlaybook(view, rules, NAMES));
    },
    4,
  );
});

test('a move that wins does so in every world, and one that scores the target as it is laid wins', () => {
  const random = streamOf(2);
  const said = { early: 0, out: 0 };
  const check = (round, view, rules) => {
    for (const [index, { wins }] of readByPlaybook(view, rules, ['wins']).entries()) {
      const move = view.move(index);
      const isLast = view.hand.length === 1;
      if (!isLast) expect(wins).toBe(+(view.scores[view.side] + view.points(move) >= rules.target));
      if (!wins) continue;
      said[isLast ? 'out' : 'early']++;
      for (let sample = 0; sample < 8; sample++) {
        const world = view.sample(random);
        const before = world.points(view.side);
        world.play(move);
        expect(world.over).toBe(true);
        expect(view.scores[view.side] + world.points(view.side) - before).toBeGreaterThanOrEqual(rules.target);
      }
    }
  };
  forPositions(150, check, 1, 6);
  expect(Math.min(said.early, said.out)).toBeGreaterThan(10);
});

test('with no boneyard and one opponent, wins is just whether going out does', () => {
  const rules = readRules({ preset: 'block', players: 2, 'hand-size': 14, target: 6 });
  const answers = new Set();
  for (const seed of upTo(60)) {
    for (const round of positions(rules, seed)) {
      const view = viewOf(round);
      if (view.hand.length > 1) continue;
      const [{ wins }] = readByPlaybook(view, rules, ['wins']);
      const world = view.sample(streamOf(0));
      world.play(view.move(0));
      expect(wins).toBe(+(world.points(view.side) >= rules.target));
      answers.add(wins);
    }
  }
  expect(answers.size).toBe(2);
});

function recordOf(rules, strategy, dealSet) {
  const game = newGame({ rules, dealSet });
  while (!game.over) game.play(game.ask(strategy));
  return game.record();
}

const HEURISTIC = {
  pips: 'times pips',
  suit: 'times cover_held + open_held * (not double)',
  lastOfSuit: 'times (cover_held == 0) + (open_held == 0 and not double)',
  spend: 'if cover_unseen == 0',
  double: 'if double',
  doubleUnseen: 'if double times cover_unseen',
  doubleBlank: 'if pips == 0 and double_blank_bonus',
  held: 'for each end times end_held',
  nextFits: 'for each end if not end_next_lacks times end_unseen',
  urgentFits: 'for each end if next_left == 1 and not end_next_lacks times end_unseen',
  dry: 'for each end if end_unseen == 0',
  sole: 'for each end if end_unseen == 0 and end_held',
  unseenDouble: 'for each end if end_double_unseen',
  nextOpened: 'for each end if end_next_opened',
  partnerOpened: 'for each end if end_partner_opened',
  previousOpened: 'for each end if end_prev_opened and players > 2',
  square: 'if equal_ends',
  nextStuck: 'if next_stuck',
  partnerStuck: 'if partner_stuck',
  capicu: 'if capicu',
  points: 'times points',
  replies: 'times replies',
};

test.each(presets.map(({ name }) => name))('heuristic, restated as lines, plays its own games of %s', (preset) => {
  const rules = readRules(preset);
  const weights = heuristic.defaults(rules);
  const lines = Object.entries(HEURISTIC).map(
    ([name, rule]) => `${name} = ${weights[name] ?? heuristic.params[name].default} ${rule}`,
  );
  const restated = readPlaybook(lines.join('\n'));
  for (const dealSet of upTo(3))
    expect(recordOf(rules, restated, dealSet)).toEqual(recordOf(rules, 'heuristic', dealSet));
});

test.each(['quinientos', 'block'])('naming count changes no legal move of %s', (preset) => {
  const counting = readPlaybook('base pip-dump\nidle = 1 if count > 1000');
  for (const dealSet of upTo(5))
    expect(recordOf(preset, counting, dealSet)).toEqual(recordOf(preset, 'pip-dump', dealSet));
});

test.each([
  ['docs/playbooks.md', Use.Playbook, ['NUMBER']],
  ['docs/variants.md', Use.Bonus, []],
])('%s lists just the facts of the table', (page, use, listedApart) => {
  const [table] = /^\| fact .*?\n\n/ims.exec(readPage(page));
  const listed = table.split('\n').flatMap((row) => row.split('|')[1]?.match(/\w+(?=`)/g) ?? []);
  expect([...listed, ...listedApart].sort()).toEqual(
    Object.keys(FACTS)
      .filter((key) => FACTS[key][0] & use)
      .sort(),
  );
});
