// Each kind of interval, on seeded samples whose truth is known, from a few deal sets up.
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { chanceOf, rankedMoves } from '../../../dist/src/core/game/advice.js';
import { Trial } from '../../../dist/src/core/game/trial.js';
import { estimateIn } from '../../../dist/src/core/stats/columns.js';
import { estimateAmount, estimateMean, estimateRate } from '../../../dist/src/core/stats/intervals.js';
import { estimateMeanChange, estimateRateChange } from '../../../dist/src/core/stats/paired.js';
import { blockRate, eloOfRate, Ratings, scoreAt } from '../../../dist/src/core/stats/ratings.js';
import { acrossReplicates } from '../../../dist/src/core/stats/replicates.js';
import { decide, nextLook, STOPPED_ALPHA } from '../../../dist/src/core/stats/sprt.js';

const RUNS = 1000;
/** 95%, less three standard errors of so many runs. */
const LEAST = 0.93;

const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const bell = (random) => 2 * (random() + random() + random()) - 3;
const winsOf = (random, rate) => +(random() < rate) + +(random() < rate);

function sumsOf(sets) {
  const total = (of) => BigInt(sum(sets.map(([x, y]) => of(x, y))));
  const [x, y, xx, xy, yy] = [(x) => x, (_, y) => y, (x) => x * x, (x, y) => x * y, (_, y) => y * y].map(total);
  return { sets: BigInt(sets.length), x, y, xx, xy, yy };
}

function pairedSums(pairs) {
  const sums = [0, 1].map((side) => sumsOf(pairs.map((pair) => [pair[side], 2])));
  return [...sums, BigInt(sum(pairs.map(([a, b]) => a * b)))];
}

/** Of the runs that give a figure, the share whose interval holds the truth. */
function coverage(truth, estimate) {
  const random = seedrandom(expect.getState().currentTestName);
  const given = times(RUNS, () => estimate(random)).filter(({ value }) => value !== null);
  return given.filter(({ low, high }) => low !== null && low <= truth && truth <= high).length / given.length;
}

const expectCovered = (truth, estimate) => expect(coverage(truth, estimate)).toBeGreaterThan(LEAST);

describe.each([3, 10, 50])('over %i deal sets', (sets) => {
  const sample = (draw) => sumsOf(times(sets, draw));

  test.each([0.02, 0.2, 0.5])('a win rate of %f', (rate) => {
    expectCovered(rate, (random) => estimateRate(sample(() => [winsOf(random, rate), 2])));
  });

  test.each([0.5, 0.95])('the Elo of a win rate of %f', (rate) => {
    const estimate = (random) => eloOfRate(estimateRate(sample(() => [winsOf(random, rate), 2])), 2 * sets);
    expectCovered(400 * Math.log10(rate / (1 - rate)), estimate);
  });

  test.each([
    [0.02, 0.5],
    [0.02, 0.1],
    [0.2, 0.3],
    [0.2, 0.9],
  ])('a cell that %f of them reach, for some rounds with one result, won at %f', (reach, rate) => {
    const draw = (random) => {
      const rounds = random() < reach ? 1 + Math.floor(4 * random() * random()) : 0;
      return [random() < rate ? rounds : 0, rounds];
    };
    expectCovered(rate, (random) => estimateRate(sample(() => draw(random))));
  });

  test.each([0.005, 0.02, 0.1, 0.4])('a bonus that is paid in %f of games', (rate) => {
    expectCovered(100 * rate, (random) =>
      estimateAmount(
        sample(() => [100 * winsOf(random, rate), 2]),
        100,
      ),
    );
  });

  test('a skewed score', () => {
    const score = (random) => Math.round(-300 * Math.log(random()));
    expectCovered(300, (random) =>
      estimateAmount(
        sample(() => [score(random) + score(random), 2]),
        50,
      ),
    );
  });

  test.each([0.02, 0.2, 1])('a margin that is 0 in all but %f of them', (share) => {
    const margin = (random) => (random() < share ? Math.round(200 + 250 * bell(random)) : 0);
    expectCovered(100 * share, (random) =>
      estimateMean(
        sample(() => [margin(random), 2]),
        500,
      ),
    );
  });

  test.each([0.02, 0.2, 1])('a change of length in %f of them', (share) => {
    const pair = (random) => {
      const rounds = Math.round(36 + 7 * bell(random));
      return [rounds, rounds - (random() < share ? Math.floor(9 * random()) : 0)];
    };
    expectCovered(-2 * share, (random) => estimateMeanChange(...pairedSums(times(sets, () => pair(random)))));
  });

  test.each([0.02, 0.2, 0.6])('a change of winner in %f of them', (share) => {
    const pair = (random, wins = +(random() < 0.5)) => [wins, wins + +(random() < share)];
    expectCovered(share / 2, (random) => estimateRateChange(...pairedSums(times(sets, () => pair(random)))));
  });

  describe('in a tournament whose pairings share their luck', () => {
    const elos = [200, 0, -200];
    const blockSets = times(Math.min(sets, 10), () => Math.max(1, sets / 10));
    const play = (random) => {
      const deals = blockSets.map((count) => times(2 * count, random));
      return [
        [0, 1],
        [0, 2],
        [1, 2],
      ].map(([first, second]) => {
        const rate = scoreAt(elos[first] - elos[second]);
        return { first, second, wins: deals.map((block) => block.filter((luck) => luck < rate).length) };
      });
    };

    test('a rating', () => expectCovered(200, (random) => new Ratings(3, play(random), blockSets).of(0)));
    test('a lead', () => expectCovered(200, (random) => new Ratings(3, play(random), blockSets).lead(0, 1)));
    test('a win rate', () => {
      expectCovered((scoreAt(200) + scoreAt(400)) / 2, (random) => {
        const [a, b] = play(random);
        return blockRate(
          blockSets.map((count, at) => ({ wins: a.wins[at] + b.wins[at], games: 4 * count })),
          sets,
        );
      });
    });
  });

  test.each([0, 0.1])('a win rate after four trainings, which differ by %f', (spread) => {
    expectCovered(0.5, (random) => {
      const fits = times(4, () => 0.5 + spread * bell(random));
      const shares = fits.map((rate) => times(sets, () => [winsOf(random, rate), 2]));
      const replicates = shares.map((share) => ({ value: estimateRate(sumsOf(share)).value, weight: sets }));
      return acrossReplicates(estimateRate(sumsOf(shares.flat())), replicates);
    });
  });
});

test.each([1, 3, 6])(
  'the loss of the move that advice ranks %i below the best, of seven that are all as good',
  (rank) => {
    expectCovered(0, (random) => {
      const batch = () => {
        const margins = times(7, () => bell(random));
        return { margins, chances: margins.map((margin) => 0.5 + margin / 10) };
      };
      const trial = new Trial(times(32, batch), 8192, Array(7).fill(false));
      return estimateIn(rankedMoves(trial, [])[rank], 'win_chance_loss');
    });
  },
);

describe.each([32, 256])('over %i playouts', (samples) => {
  const size = samples / 32;

  describe.each([0.003, 0.03, 0.4])('when a move loses the round in %f of them', (share) => {
    const trial = (random) => {
      const batch = () => {
        const worlds = times(size, () => 20 + Math.floor(21 * random()));
        const risky = worlds.map((points) => (random() < share ? -points : points));
        const chanceIn = (margins) => sum(margins.map((points) => (points > 0 ? 0.9 : 0.2))) / size;
        return { margins: [sum(worlds) / size, sum(risky) / size], chances: [worlds, risky].map(chanceIn) };
      };
      return new Trial(times(32, batch), samples, [false, false]);
    };

    test('its margin', () => expectCovered(30 - 60 * share, (random) => trial(random).margin(1)));
    test('its chance', () => expectCovered(0.9 - 0.7 * share, (random) => trial(random).chance(1)));
    test('its lost chance', () => expectCovered(0.7 * share, (random) => trial(random).chanceLoss(1, 0)));
    test('its loss', () => expectCovered(60 * share, (random) => trial(random).loss(1, 0)));
  });

  test.each([false, true])("a tile's chance, when deals are linked is %s", (linked) => {
    const batch = (random, lean = linked ? 0.6 * random() : 0.3) => sum(times(size, () => +(random() < lean)));
    expectCovered(0.3, (random) =>
      chanceOf(
        times(32, () => batch(random)),
        samples,
        linked,
      ),
    );
  });
});

describe.each([0.05, 0.25])('after a sequential test that errs at %f', (alpha) => {
  test.each([-50, 0, 50, 100, 200])('the win rate of a lead of %i Elo', (elo) => {
    expectCovered(scoreAt(elo), (random) => {
      const [counts, sets] = [[0, 0, 0], []];
      do {
        for (const look = nextLook(sets.length); sets.length < look;) {
          sets.push([winsOf(random, scoreAt(elo)), 2]);
          counts[sets.at(-1)[0]]++;
        }
      } while (decide(counts, [0, 100], { alpha, beta: alpha }).decision === 'undecided');
      return estimateRate(sumsOf(sets), STOPPED_ALPHA);
    });
  });
});
