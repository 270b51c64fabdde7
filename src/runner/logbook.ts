import type { Deal } from '../engine/deal.js';
import { ENDING_NAMES, SOURCE_NAMES } from '../engine/outcome.js';
import type { Round } from '../engine/round.js';
import { sidePips } from '../engine/scoring.js';
import { csvCell, csvLines } from '../records/csv.js';
import { roundRecord, type GameRecord, type RoundRecord } from '../records/record.js';
import type { Batch, Fixture, LogName, LogPlan } from './batch.js';
import type { LogText } from './log-text.js';
import { gamesPerSet, type Seating } from './seating.js';

type Headers = Partial<Record<LogName, string>>;

/** The logs that a plan asks for, each with the text that it starts with. */
export function logHeaders({ record, perGame, perRound, sides, nameColumn }: LogPlan): Headers {
  const header = (...columns: string[]): string => csvLines([nameColumn ? [...columns, nameColumn] : columns]);
  const bySide = Array.from({ length: sides }, (_, side) => [`entrant_${side}`, `score_${side}`]).flat();
  const bySource = SOURCE_NAMES.map((source) => `points_${source}`);
  const headers: Headers = {};
  if (record > 0) headers['games.jsonl'] = '';
  if (perGame) headers['games.csv'] = header('game', 'deal_set', 'winner_side', 'winner_entrant', 'rounds', ...bySide);
  if (perRound) {
    headers['rounds.csv'] = header(
      'game',
      'round',
      'opener',
      'end',
      'side',
      'entrant',
      'won',
      'pips_left',
      'points',
      ...bySource,
    );
  }
  return headers;
}

/** Writes a fixture's lines of the logs as its games are played. */
export class Logbook {
  private readonly labels: string[];
  private readonly lineEnd: string;
  private readonly sourcesBeforeRound: Int32Array;
  private game = 0;
  private dealSet = 0;
  /** The current game's rounds, if it is to be recorded. */
  private recorded: RoundRecord[] | undefined;

  constructor(
    private readonly text: LogText,
    private readonly plan: LogPlan,
    private readonly batch: Batch,
    private readonly fixture: Fixture,
    private readonly seating: Seating,
  ) {
    this.labels = fixture.entrants.map(({ label }) => csvCell(label));
    this.lineEnd = plan.nameColumn ? `,${csvCell(fixture.name ?? '')}\r\n` : '\r\n';
    this.sourcesBeforeRound = new Int32Array(seating.entrantOfSide.length << 3);
  }

  beginGame(game: number, dealSet: number, rotation: number): void {
    this.game = game;
    this.dealSet = dealSet;
    const played = (dealSet - this.batch.firstSet) * gamesPerSet(this.fixture) + rotation;
    this.recorded = played < this.plan.record ? [] : undefined;
    this.sourcesBeforeRound.fill(0);
  }

  endRound(round: Round, deal: Deal): void {
    this.recorded?.push(roundRecord(round, deal));
    if (!this.plan.perRound) return;
    const { outcome, setup } = round;
    const start = `${this.game},${round.number},${round.opener},${ENDING_NAMES[outcome.ending]}`;
    for (let side = 0; side < setup.sides; side++) {
      const pipsLeft = sidePips(setup, round.hands, side);
      let line = `${start},${side},${this.label(side)},${side === outcome.winningSide},${pipsLeft},${outcome.points(side)}`;
      for (let at = side << 3; at < (side + 1) << 3; at++)
        line += `,${outcome.bySource[at] - this.sourcesBeforeRound[at]}`;
      this.text.add('rounds.csv', line + this.lineEnd);
    }
    this.sourcesBeforeRound.set(outcome.bySource);
  }

  endGame(round: Round, winner: number): void {
    const { scores } = round.outcome;
    if (this.recorded) this.text.add('games.jsonl', `${JSON.stringify(this.record(this.recorded, round, winner))}\n`);
    if (!this.plan.perGame) return;
    let line = `${this.game},${this.dealSet},${winner},${this.label(winner)},${round.number}`;
    for (let side = 0; side < this.plan.sides; side++) {
      line += side < scores.length ? `,${this.label(side)},${scores[side]}` : ',,';
    }
    this.text.add('games.csv', line + this.lineEnd);
  }

  private label(side: number): string {
    return this.labels[this.seating.entrantOfSide[side]];
  }

  private record(rounds: RoundRecord[], { setup, outcome }: Round, winner: number): GameRecord {
    const { rules, entrants } = this.fixture;
    const labelOf = (seat: number): string => entrants[this.seating.entrantOfSide[seat & setup.sideMask]].label;
    const seats = Array.from({ length: setup.players }, (_, seat) => labelOf(seat));
    const { game, dealSet } = this;
    return {
      format: 1,
      game,
      dealSet,
      seed: this.batch.seed,
      rules,
      seats,
      rounds,
      scores: [...outcome.scores],
      winner,
    };
  }
}
