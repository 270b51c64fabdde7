import { writtenRules } from '../../core/rules/rules.js';
import type { Deal } from '../../core/engine/deal.js';
import { ENDING_NAMES } from '../../core/engine/outcome.js';
import type { Round } from '../../core/engine/round.js';
import { Column, Sheet } from '../../core/rules/scoresheet.js';
import { SOURCES } from '../../core/rules/sources.js';
import { sidePips } from '../../core/engine/endings.js';
import { columnOf, columnWidth } from '../../core/engine/sheet-writer.js';
import { csvCell, csvLines } from '../../output/csv.js';
import { roundRecord, type GameRecord, type RoundRecord } from '../../core/records/record.js';
import { sideCount } from '../../core/rules/rules.js';
import { sourcesOf } from '../../core/rules/prices.js';
import type { Batch, Fixture, LogName, LogPlan } from '../../core/chunks/batch.js';
import type { GameLog } from '../../core/chunks/services.js';
import type { LogText } from './log-text.js';
import { gamesPerSet, numberOfGame } from '../../core/chunks/seating.js';

type Headers = Partial<Record<LogName, string>>;

/** The names of the sources that users' bonuses add, in any of these fixtures. */
export function bonusesIn(fixtures: readonly Fixture[]): string[] | undefined {
  const names = fixtures.flatMap(({ rules }) => sourcesOf(rules).slice(SOURCES.length)).map(({ name }) => name);
  return names.length > 0 ? [...new Set(names)] : undefined;
}

/** The logs that a plan asks for, each with the text that it starts with. */
export function logHeaders({ record, perGame, perRound, sides, nameColumn, bonuses = [] }: LogPlan): Headers {
  const named = nameColumn ? [nameColumn] : [];
  const header = (...columns: string[]): string => csvLines([columns]);
  const bySide = Array.from({ length: sides }, (_, side) => [`entrant_${side}`, `score_${side}`]).flat();
  const bySource = SOURCES.map(({ name }) => `points_${name}`);
  const headers: Headers = {};
  if (record > 0) headers['games.jsonl'] = '';
  if (perGame)
    headers['games.csv'] = header('game', 'deal_set', 'winner_side', 'winner_entrant', 'rounds', ...bySide, ...named);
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
      ...named,
      ...bonuses.map((name) => `points_${name}`),
    );
  }
  return headers;
}

/** Writes a fixture's lines of the logs as its games are played. */
export class Logbook implements GameLog {
  private readonly labels: string[];
  /** The cell that names the fixture, with its comma, or nothing. */
  private readonly nameCell: string;
  private readonly width: number;
  /** By the plan's bonus, its source in this fixture, or -1. */
  private readonly bonusSources: number[];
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
    this.nameCell = plan.nameColumn ? `,${csvCell(fixture.name ?? '')}` : '';
    const sources = sourcesOf(fixture.rules).map(({ name }) => name);
    this.width = columnWidth(sources.length);
    this.bonusSources = plan.bonuses?.map((name) => sources.indexOf(name)) ?? [];
    this.sourcesBeforeRound = new Int32Array(sideCount(fixture.rules) * sources.length);
  }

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
      for (let source = 0; source < SOURCES.length; source++) line += `,${this.paidInRound(round, side, source)}`;
      line += this.nameCell;
      for (const source of this.bonusSources) line += `,${source < 0 ? 0 : this.paidInRound(round, side, source)}`;
      this.text.add('rounds.csv', `${line}\r\n`);
    }
    this.sourcesBeforeRound.set(outcome.bySource);
  }

  endGame(sheets: Int32Array, sheet: number): void {
    if (this.recorded) this.text.add('games.jsonl', `${JSON.stringify(this.record(this.recorded, sheets, sheet))}\n`);
    if (!this.plan.perGame) return;
    const winner = sheets[sheet + Sheet.Winner];
    let line = `${this.game},${this.dealSet},${winner},${this.label(winner)},${sheets[sheet + Sheet.Rounds]}`;
    for (let side = 0; side < this.plan.sides; side++) {
      const plays = side < this.entrantOfSide.length;
      line += plays ? `,${this.label(side)},${sheets[columnOf(sheet, side, this.width) + Column.Score]}` : ',,';
    }
    this.text.add('games.csv', `${line}${this.nameCell}\r\n`);
  }

  private paidInRound({ outcome }: Round, side: number, source: number): number {
    const at = outcome.placeOf(side, source);
    return outcome.bySource[at] - this.sourcesBeforeRound[at];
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
      rules: writtenRules(rules),
      seats: Array.from({ length: rules.players }, (_, seat) => labelOf(seat)),
      rounds,
      scores: Array.from(entrantOfSide, (_, side) => sheets[columnOf(sheet, side, this.width) + Column.Score]),
      winner: sheets[sheet + Sheet.Winner],
    };
  }
}
