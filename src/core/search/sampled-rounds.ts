// Whole rounds, kept as no more than what they do to the scores.
import { Dealer } from '../engine/deal.js';
import { Ending } from '../engine/outcome.js';
import type { Choosers } from '../engine/play-out.js';
import { Purpose, seedKey, Stream, type Random } from '../engine/random.js';
import { Lead, type Round } from '../engine/round.js';
import { Series } from '../engine/series.js';
import type { Setup } from '../engine/setup.js';

/** Sampling stops at whichever comes first. */
const MOST = { rounds: 4096, turns: 64_000 };

export interface SampledRound {
  /** Each turn that scored, in order, as `points << 3 | side`. A winner's last turn is there even if it scored nothing. */
  readonly turns: readonly number[];
  /** By such a turn, if it took the most that it could under an exact finish: a bit for what each move would have scored. */
  readonly options: readonly number[];
  /** The side that won, or -1. */
  readonly winner: number;
  readonly blocked: boolean;
  readonly opener: number;
}

export type SeatPolicy = (round: Round, random: Random) => Choosers;

/** The scores are held at 0, so that no turn is cut short or void that would not be at some other score. */
function played(round: Round, { bots, view, streams }: Choosers): SampledRound {
  const { outcome, setup } = round;
  const [turns, options]: number[][] = [[], []];
  while (!round.over) {
    const count = round.findMoves();
    let offered = 0;
    for (let at = 0; setup.finishesExactly && at < count; at++)
      offered |= 1 << Math.min(30, round.pointsFor(round.moves[at]));
    if (count === 0) round.drawOrPass();
    else round.lay(count === 1 ? round.moves[0] : bots[round.seat].choose(view, streams[round.seat]));
    for (let side = 0; side < setup.sides; side++) {
      const points = outcome.scores[side];
      if (points === 0 && side !== outcome.winningSide) continue;
      turns.push((points << 3) | side);
      options.push(points < 30 && offered >> points === 1 ? offered : 0);
      outcome.scores[side] = 0;
    }
  }
  const blocked = outcome.ending === Ending.Blocked;
  return { turns, options, winner: outcome.winningSide, blocked, opener: round.opener & setup.sideMask };
}

/** Rounds without a round bonus, led as a game's first is or else freely by seat 0. They are always the same ones. */
export function sampleRounds(setup: Setup, seatPolicy: SeatPolicy, asFirst: boolean): SampledRound[] {
  const key = seedKey('chances');
  const [series, dealer] = [new Series(setup), new Dealer(setup, key)];
  const { round } = series;
  const choosers = seatPolicy(round, new Stream().start(key, 0, 0, Purpose.Seats));
  const rounds: SampledRound[] = [];
  for (let turns = 0; turns < MOST.turns && rounds.length < MOST.rounds; turns += round.turnCount) {
    const deal = dealer.deal(rounds.length, 1);
    series.begin();
    series.beginRound(deal);
    if (!asFirst) round.begin(deal, 0, Lead.Free, -1);
    round.number = 2;
    round.bonus = 0;
    rounds.push(played(round, choosers));
  }
  return rounds;
}

/** The same round, had every side sat `steps` places further on. */
export function turned(round: SampledRound, steps: number, sides: number): SampledRound {
  const { turns, winner, opener } = round;
  const on = (side: number): number => (side + steps) % sides;
  return {
    ...round,
    turns: turns.map((turn) => (turn & ~7) | on(turn & 7)),
    winner: winner < 0 ? winner : on(winner),
    opener: on(opener),
  };
}
