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
  /** The side that won, or -1. */
  readonly winner: number;
  readonly blocked: boolean;
  readonly opener: number;
}

export type SeatPolicy = (round: Round, random: Random) => Choosers;

/** The scores are held at 0, so that no turn is cut short or void that would not be at some other score. */
function played(round: Round, { bots, view, streams }: Choosers): SampledRound {
  const { outcome, setup } = round;
  const turns: number[] = [];
  while (!round.over) {
    const count = round.findMoves();
    if (count === 0) round.drawOrPass();
    else round.lay(count === 1 ? round.moves[0] : bots[round.seat].choose(view, streams[round.seat]));
    for (let side = 0; side < setup.sides; side++) {
      if (outcome.scores[side] > 0 || side === outcome.winningSide) turns.push((outcome.scores[side] << 3) | side);
      outcome.scores[side] = 0;
    }
  }
  const blocked = outcome.ending === Ending.Blocked;
  return { turns, winner: outcome.winningSide, blocked, opener: round.opener & setup.sideMask };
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
export function turned({ turns, winner, blocked, opener }: SampledRound, steps: number, sides: number): SampledRound {
  const on = (side: number): number => (side + steps) % sides;
  return {
    turns: turns.map((turn) => (turn & ~7) | on(turn & 7)),
    winner: winner < 0 ? winner : on(winner),
    blocked,
    opener: on(opener),
  };
}
