// The chance of winning the game, from the end of a round.
import { Ending } from '../engine/outcome.js';
import { scramble } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { RaceOfTwo } from './race-of-two.js';
import type { Race } from './race.js';

/** With three sides or more, no table would hold every score, so this many games are run on from each playout. */
const GAMES = 6;
/** One that lasts longer may be endless, and is shared. */
const MOST_ROUNDS = 200;

export class Chances {
  private readonly table: RaceOfTwo | undefined;
  private readonly needs: Float64Array;
  private readonly running: Float64Array;

  constructor(private readonly race: Race) {
    const { sides } = race.setup;
    this.table = sides === 2 ? new RaceOfTwo(race) : undefined;
    this.needs = new Float64Array(sides);
    this.running = new Float64Array(sides);
  }

  /** What values the playouts of a position, for the side to move there. */
  from(round: Round): GameValue {
    const { race, needs, table } = this;
    const { sideMask, target, resetsStreak, sides } = race.setup;
    const [side, opener, stage] = [round.seat & sideMask, round.opener & sideMask, race.stageOf(round)];
    const before = round.outcome.scoresBeforeRound;
    return (scores, first, stride, winner, blocked, luck) => {
      if (resetsStreak && winner >= 0 && before[winner ^ 1] > 0) return 0.5;
      for (let each = 0; each < sides; each++) {
        if ((needs[each] = target - scores[first + each * stride]) <= 0) return +(each === side);
      }
      race.shorten(needs);
      const leader = race.nextLeader(opener, winner);
      const next = race.nextStage(stage, blocked);
      if (table) return Math.max(0, Math.min(1, Math.abs(side - table.chance(needs, leader, next))));
      let wins = 0;
      for (let game = 0; game < GAMES; game++)
        wins += this.#runOn(side, leader, next, scramble(luck) + game * MOST_ROUNDS);
      return wins / GAMES;
    };
  }

  /** 1 if the side wins one game of sampled rounds. */
  #runOn(side: number, leader: number, stage: number, luck: number): number {
    const { race, running } = this;
    for (let each = 0; each < running.length; each++)
      running[each] = Math.ceil(this.needs[each] / race.unit) * race.unit;
    for (let played = 0; played < MOST_ROUNDS; played++) {
      const rounds = race.rounds[leader];
      const round = rounds[(scramble((luck + played) | 0) >>> 1) % rounds.length];
      for (let at = 0; at < round.turns.length; at++) {
        const scorer = round.turns[at] & 7;
        if ((running[scorer] = race.needAfter(running[scorer], round, at, stage)) <= 0) return +(scorer === side);
      }
      leader = race.nextLeader(round.opener, round.winner);
      stage = race.nextStage(stage, round.blocked);
    }
    return 1 / running.length;
  }
}

/** Side `n`'s score is `scores[first + n * stride]`, and `winner` is the round's, or -1. `luck` is the world's key. */
export type GameValue = (
  scores: Int32Array,
  first: number,
  stride: number,
  winner: number,
  blocked: boolean,
  luck: number,
) => number;

export function valueOfRound(value: GameValue, { outcome }: Round, luck: number): number {
  return value(outcome.scores, 0, 1, outcome.winningSide, outcome.ending === Ending.Blocked, luck);
}
