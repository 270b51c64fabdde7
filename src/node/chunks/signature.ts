// A bot is known by how it plays: a digest of a fixture's first deal sets tells whether its entrants still play the same.
import { createHash } from 'node:crypto';
import { EntrantCount, GameCount, type Tally } from '../../core/chunks/tally.js';

export interface Signature {
  readonly sets: number;
  readonly digest: string;
}

/** A change to one deal set in twenty shows in this many, 19 times in 20. */
const FEWEST_SETS = 64;
/** Short games hold few choices, so they take more sets. */
const FEWEST_ROUNDS = 1500;
const MOST_SETS = 2048;
/** Slow bots stop sooner. */
const SLOW = { seconds: 5, rounds: 40 };
const DIGITS = 16;

/** Digests are stored, so these lists must not change. Each engine gives them alike, whatever else is in the batch. */
const OF_GAMES = [GameCount.Rounds, GameCount.Blocked, GameCount.Points];
const OF_ENTRANTS = [EntrantCount.Wins, EntrantCount.Score, EntrantCount.Margin, EntrantCount.RoundsWon];

export function signatureOf(tally: Tally): Signature {
  const sums = [
    ...OF_GAMES.map((count) => tally.ofGames(count)),
    ...tally.fixture.entrants.flatMap((_, entrant) => OF_ENTRANTS.map((count) => tally.ofEntrant(entrant, count))),
  ];
  const text = sums.map(({ x, xx }) => `${x} ${xx}`).join();
  return { sets: tally.sets, digest: createHash('sha256').update(text).digest('hex').slice(0, DIGITS) };
}

/** How much play has been seen, and what it cost. */
export interface Sample {
  sets: number;
  rounds: number;
  seconds: number;
}

export function sampleOf(tally: Tally, seconds: number): Sample {
  return { sets: tally.sets, rounds: Number(tally.ofGames(GameCount.Rounds).x), seconds };
}

function isSlow({ rounds, seconds }: Sample): boolean {
  return seconds >= SLOW.seconds && rounds >= SLOW.rounds;
}

/** Whether it is enough to know a bot by. */
export function isEnough(sample: Sample): boolean {
  return (sample.sets >= FEWEST_SETS && sample.rounds >= FEWEST_ROUNDS) || sample.sets >= MOST_SETS || isSlow(sample);
}

/** The first count beyond `sets` at which a signature may end. Chunks end there too, so their sizes cannot move it. */
export function nextMark(sets: number): number {
  let mark = FEWEST_SETS;
  while (mark <= sets) mark *= 2;
  return mark > MOST_SETS ? Infinity : mark;
}

/** Whether a signature should end with this sample. */
export function isReady(sample: Sample): boolean {
  if (sample.sets > MOST_SETS) return false;
  return isSlow(sample) || (nextMark(sample.sets - 1) === sample.sets && isEnough(sample));
}
