import type { Deal } from '../../core/engine/deal.js';
import { ENDING_NAMES } from '../../core/engine/outcome.js';
import type { Round } from '../../core/engine/round.js';
import { Column, Sheet } from '../../core/scoring/scoresheet.js';
import { SOURCES } from '../../core/scoring/sources.js';
import { sidePips } from '../../core/engine/endings.js';
import { columnOf } from '../../core/engine/sheet-writer.js';
import { csvCell, csvLines } from '../../output/csv.js';
import { roundRecord, type GameRecord, type RoundRecord } from '../../core/records/record.js';
import { sideCount } from '../../core/rules/rules.js';
import type { Batch, Fixture, LogName, LogPlan } from './batch.js';
import type { LogText } from './log-text.js';
import { gamesPerSet, numberOfGame } from './seating.js';

type Headers = Partial<Record<LogName, string>>;

/** The logs that a plan asks for, each with the text that it starts with. */
export function logHeaders({ record, perGame, perRound, sides, nameColumn }: LogPlan): Headers {
  const header = (...columns: string[]): string => csvLines([nameColumn ? [...columns, nameColumn] : columns]);
  const bySide = Array.from({ length: sides }, (_, side) => [`entrant_${side}`, `score_${side}`]).flat();
  const bySource = SOURCES.map(({ name }) => `points_${name}`);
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
  private entrantOfSide: Int32Array = new Int32Array();
  private game = 0;
  private dealSet = 0;
  /** The current game's rounds, if it is to be recorded. */
  private recorded: RoundRecord[] | undefined;

  constructor(
    private readonly text: LogText,
    private readonly plan: LogPlan,
    private readonly batch: Batch,
    private readonly fixture: Fixture,
  ) {
    this.labels = fixture.entrants.map(({ label }) => csvCell(label));
    this.lineEnd = plan.nameColumn ? `,${csvCell(fixture.name ?? '')}\r\n` : '\r\n';
    this.sourcesBeforeRound = new Int32Array(sideCount(fixture.rules) * SOURCES.length);
  }

  /** Why the logs need to see each round of a deal set, if they do. */
  whyEveryRound(dealSet: number): string | undefined {
    if (this.plan.perRound) return '--per-round needs every round';
    return this.isRecorded(dealSet, 0) ? '--record needs every turn of the games that it keeps' : undefined;
  }

  beginGame(dealSet: number, rotation: number, entrantOfSide: Int32Array): void {
    this.game = numberOfGame(this.fixture, dealSet, rotation);
    this.dealSet = dealSet;
    this.entrantOfSide = entrantOfSide;
    this.recorded = this.isRecorded(dealSet, rotation) ? [] : undefined;
    if (this.plan.perRound) this.sourcesBeforeRound.fill(0);
  }

  endRound(round: Round, deal: Deal): void {
    this.recorded?.push(roundRecord(round, deal));
    if (!this.plan.perRound) return;
    const { outcome, setup } = round;
    const start = `${this.game},${round.number},${round.opener},${ENDING_NAMES[outcome.ending]}`;
    for (let side = 0; side < setup.sides; side++) {
      const pipsLeft = sidePips(setup, round.hands, side);
      let line = `${start},${side},${this.label(side)},${side === outcome.winningSide},${pipsLeft},${outcome.points(side)}`;
      for (let at = outcome.placeOf(side, 0); at < outcome.placeOf(side + 1, 0); at++)
        line += `,${outcome.bySource[at] - this.sourcesBeforeRound[at]}`;
      this.text.add('rounds.csv', line + this.lineEnd);
    }
    this.sourcesBeforeRound.set(outcome.bySource);
  }

  /** Logs the game whose scoresheet begins at `sheets[sheet]`. */
  endGame(sheets: Int32Array, sheet: number): void {
    if (this.recorded) this.text.add('games.jsonl', `${JSON.stringify(this.record(this.recorded, sheets, sheet))}\n`);
    if (!this.plan.perGame) return;
    const winner = sheets[sheet + Sheet.Winner];
    let line = `${this.game},${this.dealSet},${winner},${this.label(winner)},${sheets[sheet + Sheet.Rounds]}`;
    for (let side = 0; side < this.plan.sides; side++) {
      const plays = side < this.entrantOfSide.length;
      line += plays ? `,${this.label(side)},${sheets[columnOf(sheet, side) + Column.Score]}` : ',,';
    }
    this.text.add('games.csv', line + this.lineEnd);
  }

  private isRecorded(dealSet: number, rotation: number): boolean {
    return (dealSet - this.batch.firstSet) * gamesPerSet(this.fixture) + rotation < this.plan.record;
  }

  private label(side: number): string {
    return this.labels[this.entrantOfSide[side]];
  }

  private record(rounds: RoundRecord[], sheets: Int32Array, sheet: number): GameRecord {
    const { game, dealSet, entrantOfSide } = this;
    const { rules, entrants } = this.fixture;
    const labelOf = (seat: number): string => entrants[entrantOfSide[seat % entrantOfSide.length]].label;
    return {
      format: 1,
      game,
      dealSet,
      seed: this.batch.seed,
      rules,
      seats: Array.from({ length: rules.players }, (_, seat) => labelOf(seat)),
      rounds,
      scores: Array.from(entrantOfSide, (_, side) => sheets[columnOf(sheet, side) + Column.Score]),
      winner: sheets[sheet + Sheet.Winner],
    };
  }
}
