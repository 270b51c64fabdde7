import { expect, test } from 'vitest';
import { seedKey, Stream } from '../../dist/src/core/engine/random.js';
import { blockRate, Ratings, scoreAt } from '../../dist/src/core/stats/ratings.js';
import { decide, nextLook } from '../../dist/src/core/stats/sprt.js';

const stream = () => new Stream().start(seedKey('comparing'), 0, 0, 0);

function simulateTest(random, bounds, elo, splitRate, rates = { alpha: 0.05, beta: 0.05 }) {
  const counts = [0, 0, 0];
  const wonRate = scoreAt(elo) - splitRate / 2;
  for (let sets = 0; ;) {
    for (const look = nextLook(sets); sets < look; sets++) {
      const luck = random.float();
      counts[luck < splitRate ? 1 : luck < splitRate + wonRate ? 2 : 0]++;
    }
    const { decision } = decide(counts, bounds, rates);
    if (decision !== 'undecided') return decision;
  }
}

test.each([
  [[0, 10], 0.5],
  [[0, 50], 0.5],
  [[-10, 10], 0.9],
])('between %j, with %f of sets split, the test errs about 5% of the time at each bound', (bounds, splitRate) => {
  const random = stream();
  const errorRates = bounds.map((elo, truth) => {
    const decisions = Array.from({ length: 2000 }, () => simulateTest(random, bounds, elo, splitRate));
    return decisions.filter((decision) => decision !== `H${truth}`).length / decisions.length;
  });
  console.log('error rates', bounds, splitRate, errorRates);
  expect(Math.max(...errorRates)).toBeLessThan(0.065);
});

test.each([
  [0.01, 0.2],
  [0.25, 0.01],
])('with an alpha of %f and a beta of %f, the test errs about that often', (alpha, beta) => {
  const [random, bounds, tests] = [stream(), [0, 10], 2000];
  const errorRates = bounds.map((elo, truth) => {
    const decisions = Array.from({ length: tests }, () => simulateTest(random, bounds, elo, 0.5, { alpha, beta }));
    return decisions.filter((decision) => decision !== `H${truth}`).length / tests;
  });
  console.log('error rates', alpha, beta, errorRates);
  for (const [truth, rate] of [alpha, beta].entries()) {
    expect(errorRates[truth]).toBeLessThan(rate + 3 * Math.sqrt((rate * (1 - rate)) / tests));
    expect(errorRates[truth]).toBeGreaterThan(rate / 2);
  }
});

/** A round robin in which most games of a deal set, in every pairing, turn on the same luck. */
function simulateField(random, planted, sets) {
  const blockSets = Array.from({ length: Math.min(sets, 101) }, () => 0);
  const pairings = planted.flatMap((_, second) =>
    planted.slice(0, second).map((_, first) => ({ first, second, wins: [...blockSets] })),
  );
  for (let set = 0; set < sets; set++) {
    const shared = random.float();
    blockSets[set % 101]++;
    for (const { first, second, wins } of [...pairings, ...pairings]) {
      wins[set % 101] += +(
        (random.float() < 0.6 ? shared : random.float()) < scoreAt(planted[first] - planted[second])
      );
    }
  }
  const own = pairings.filter(({ first }) => first === 0);
  const record = blockSets.map((count, block) => ({
    games: 2 * count * own.length,
    wins: own.reduce((sum, { wins }) => sum + wins[block], 0),
  }));
  return { ratings: new Ratings(planted.length, pairings, blockSets), rate: blockRate(record, sets) };
}

test.each([
  [[150, 50, -50, -150], 10],
  [[150, 50, -50, -150], 150],
  [[150, 50, -50, -150], 1000],
  [[600, 0, -200, -400], 10],
  [[600, 0, -200, -400], 1000],
])('intervals cover the ratings %j from %i deal sets', (planted, sets) => {
  const random = stream();
  const fields = Array.from({ length: 1000 }, () => simulateField(random, planted, sets));
  const coverage = (truth, estimateOf) =>
    fields.map(estimateOf).filter(({ low, high }) => low <= truth && truth <= high).length / fields.length;
  const winRate = planted.slice(1).reduce((sum, elo) => sum + scoreAt(planted[0] - elo), 0) / 3;
  const covered = [
    ...planted.map((elo, entrant) => coverage(elo, ({ ratings }) => ratings.of(entrant))),
    coverage(planted[0] - planted[1], ({ ratings }) => ratings.lead(0, 1)),
    coverage(winRate, ({ rate }) => rate),
  ];
  console.log('coverage of ratings, lead and win rate', planted, sets, covered);
  expect(Math.min(...covered)).toBeGreaterThan(0.925);
  if (sets >= 1000) expect(Math.max(...covered)).toBeLessThan(0.98);
});
