import { expect, test } from 'vitest';
import { position, readPlaybook } from '../../../dist/src/game.js';
import { withParams } from '../../../dist/src/core/bots/bind.js';
import { playSets } from '../../../dist/src/core/chunks/play-sets.js';
import { Stream } from '../../../dist/src/core/engine/random.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { addSeen, playSample } from '../../../dist/src/core/worth/sample.js';

const TEXT = `base heuristic
light = -25 times pips
ends = 70 for each end if end_next_opened
late = 300 if own_score > other_score and double
flat = 3
absent = 9 if pips > 99`;
const whole = readPlaybook(TEXT);
const lacking = ['light', 'ends', 'late', 'flat', 'absent'].map((name) => withParams(whole, { [name]: 0 }));
const fixtureOf = (rules) => ({ rules, entrants: [0, 1].map(() => ({ label: 'bot', players: [{}] })) });
const sample = (rules, from, sets) =>
  playSample({ fixture: fixtureOf(rules), seed: '1', from, sets }, [[whole], [whole]], lacking);

test.each([{}, { preset: 'fives-spinner', players: 3 }, { preset: 'cuban' }])(
  'in an example of %j, the bot plays the moves that it shows',
  (changes) => {
    const rules = resolveRules(changes);
    for (const [line, { example }] of sample(rules, 0, 4).slice(0, 2).entries()) {
      const asked = position({ ...example.position, rules });
      expect([[asked.ask(whole)], [asked.ask(lacking[line])]]).toEqual([example.with, example.without]);
      expect(example.with).not.toEqual(example.without);
    }
  },
);

test('a sample counts the choices of the real games, and those that each line changes', () => {
  const rules = resolveRules({ target: 200 });
  const changes = lacking.map(() => 0n);
  let choices = 0n;
  const choose = (view, random) => {
    const before = new Stream().copyFrom(random);
    const ask = (strategy) => strategy.create({}, rules).choose(view, random.copyFrom(before));
    const others = lacking.map(ask);
    const move = ask(whole);
    others.forEach((other, line) => (changes[line] += BigInt(other !== move)));
    choices++;
    return move;
  };
  const batch = { seed: '1', fixtures: [fixtureOf(rules)] };
  playSets({ batch, from: 0, sets: 3 }, [[[{ create: () => ({ choose }) }], [whole]]]);
  const seen = sample(rules, 0, 3);
  expect(seen.map((line) => [line.changes.x, line.changes.y])).toEqual(changes.map((count) => [count, choices]));
  expect(seen.slice(3).map(({ applies }) => applies.x)).toEqual([choices, 0n]);
  expect(addSeen(sample(rules, 0, 1), sample(rules, 1, 2))).toEqual(seen);
});
