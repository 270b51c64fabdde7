import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPlaybook } from '../../../dist/src/core/bots/read-playbook.js';
import { PLAYBOOK_FACTS } from '../../../dist/src/core/playbook/line.js';
import { newPulse } from '../../../dist/src/core/engine/pulse.js';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { Purpose } from '../../../src/core/engine/random.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { resolveRules, sideCount } from '../../../dist/src/core/rules/rules.js';
import { FixtureRun } from '../../../dist/src/core/chunks/fixture-run.js';
import { LogText } from '../../../dist/src/node/chunks/log-text.js';
import { Logbook } from '../../../dist/src/node/chunks/logbook.js';
import { weighingBot } from '../../../dist/src/core/strategy/index.js';
import { casesOf } from '../../support/bulk.js';
import { anyModel, MODEL_WAYS, networkRules } from '../../support/networks.js';
import { anyPlaybook, inPlainCode } from '../../support/playbooks.js';
import { kernelRules } from '../../support/rules.js';
import { declaring, undeclared, WEIGHTS } from '../../support/weights.js';

function play(rules, strategies, { seed = '1', from = 0, sets = 1 } = {}) {
  const entrants = strategies.map((players, index) => ({ label: `bot ${index}`, players }));
  const fixture = { rules, entrants, chances: sideCount(rules) === 2 };
  const logs = { record: 0, perGame: true, perRound: false, sides: sideCount(rules) };
  const batch = { seed, fixtures: [fixture], firstSet: from, sets, logs };
  const logText = new LogText();
  const logFor = () => new Logbook(logText, logs, batch, fixture);
  const chunk = { batch, key: seedKey(seed), pulse: newPulse(), logFor, end: from + sets };
  const run = new FixtureRun(chunk, fixture, new Setup(rules), strategies);
  for (let dealSet = from; dealSet < from + sets; dealSet++) run.playSet(dealSet);
  return { plainBecause: [...run.plainReasons], found: [run.scorekeeper.total().toJSON().join(), logText.take()] };
}

function expectEnginesAlike(rules, entrants, range, ways = [declaring, undeclared]) {
  const [inLanes, plain] = ways.map((strategyOf) =>
    play(
      rules,
      entrants.map((partners) => partners.map(strategyOf)),
      range,
    ),
  );
  expect([inLanes.plainBecause.length, plain.plainBecause.length > 0]).toEqual([0, true]);
  expect(inLanes.found).toEqual(plain.found);
}

test("the kernel's tallies and games are the plain engine's, for any rules, entrants and seed", () => {
  const partners = fc.array(fc.oneof(...Object.values(WEIGHTS)), { minLength: 1, maxLength: 2 });
  const range = fc.record({ seed: fc.string(), from: fc.nat(2e9), sets: fc.integer({ min: 1, max: 40 }) });
  const cast = fc.array(partners, { minLength: 1, maxLength: 4, size: 'max' });
  const property = fc.property(kernelRules(4), cast, range, (rules, entrants, sets) => {
    const seated = entrants.slice(0, sideCount(rules)).map((players) => players.slice(0, rules.teams ? 2 : 1));
    expectEnginesAlike(rules, seated, sets);
  });
  fc.assert(property, { seed: 9, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 400)), endOnFailure: true });
});

describe('they agree on playbooks', () => {
  const ways = [readPlaybook, (text) => inPlainCode(readPlaybook(text))];

  test('of random lines', () => {
    const property = fc.property(
      kernelRules(4),
      anyPlaybook,
      anyPlaybook,
      fc.nat(2e9),
      (rules, first, second, from) => {
        const entrants = Array.from({ length: sideCount(rules) }, (_, side) => [side === 0 ? first : second]);
        expectEnginesAlike(rules, entrants, { from, sets: 12 }, ways);
      },
    );
    fc.assert(property, { seed: 2, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 150)), endOnFailure: true });
  });

  // A fact that is the same for every move would otherwise decide nothing.
  test('that turn on every fact, and are too long for one function', () => {
    const lines = PLAYBOOK_FACTS.map(
      (fact, at) => `f${at} = ${(at * 37) % 101} for each end times (${fact} + end * ${at % 5} + cover) % 7`,
    );
    const property = fc.property(kernelRules(4), fc.nat(2e9), (rules, from) => {
      expectEnginesAlike(rules, [[lines.join('\n')]], { from, sets: 16 }, ways);
    });
    fc.assert(property, { seed: 3, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 200) / 10), endOnFailure: true });
  });
});

test('they agree on models', () => {
  const property = fc.property(networkRules(4), anyModel, anyModel, fc.nat(2e9), (rules, first, second, from) => {
    const models = [first(rules), second(rules)];
    const entrants = Array.from({ length: sideCount(rules) }, (_, side) => [models[side % 2]]);
    expectEnginesAlike(rules, entrants, { from, sets: 12 }, MODEL_WAYS);
  });
  fc.assert(property, { seed: 6, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 100)), endOnFailure: true });
});

test.each(['quinientos', 'fives', 'dominican', 'five-up'])('they agree over several blocks of %s', (preset) => {
  expectEnginesAlike(resolveRules({ preset }), [[{ points: 100, playable: 1 }], [{}]], { from: 7, sets: 1050 });
});

test('they agree on the long lists of moves and the high counts of large hands among spinners', () => {
  const rules = resolveRules({ preset: 'five-up', players: 2, 'hand-size': 14 });
  expectEnginesAlike(rules, [[{ replies: 1, points: 1 }], [{}]], { sets: 200 });
});

describe('they agree where a stream rejects a word', () => {
  /** Whether, in round 1, choosing among each of `counts` in turn takes a word more than there are choices. */
  function rejects(dealSet, purpose, counts) {
    const [choosing, counting] = [0, 1].map(() => new Stream().start(seedKey('1'), dealSet, 1, purpose));
    for (const count of counts) {
      choosing.int(count);
      counting.word();
    }
    return choosing.word() !== counting.word();
  }

  const threeAtRandom = resolveRules({ preset: 'block', players: 3, 'first-lead': 'lot' });
  const lotOf = (dealSet) => new Stream().start(seedKey('1'), dealSet, 1, Purpose.Lots).int(3);

  test.each([
    ['in the shuffle', 20316, () => Purpose.Shuffle, Array.from({ length: 28 }, (_, placed) => placed + 1)],
    ['in the lot', 4560618, () => Purpose.Lots, [3]],
    ["in the opener's choice", 6501369, (dealSet) => Purpose.Seats + lotOf(dealSet), [7]],
  ])('%s', (_, dealSet, purposeOf, counts) => {
    expect(rejects(dealSet, purposeOf(dealSet), counts)).toBe(true);
    expectEnginesAlike(threeAtRandom, [[{}]], { from: dealSet - 5, sets: 20 });
  });
});

describe('the kernel plays only for a bot that is all that it declares', () => {
  const rules = resolveRules({});
  const huge = readPlaybook(Array.from({ length: 256 }, (_, at) => `l${at} = 10000 times pips * 100`).join('\n'));
  let created = 0;

  test.each([
    ['chooses in code of its own', () => ({ ...weighingBot({}), choose: (view) => view.move(0) })],
    ['has an onRoundEnd', () => ({ ...weighingBot({}), onRoundEnd() {} })],
    ["has weights too large for the kernel's sums", () => huge.create({}, rules)],
    ['has other weights in each seat', () => weighingBot({ pips: created++ })],
  ])('not one that %s', (reason, create) => {
    expect(play(rules, [[{ create }]]).plainBecause).toEqual([`bot 0 ${reason}`]);
  });

  test('and looking costs a bot no call to create', () => {
    let calls = 0;
    play(rules, [[{ create: () => ++calls && { choose: (view) => view.move(0) } }]], { sets: 3 });
    expect(calls).toBe(3 * rules.players);
  });
});
