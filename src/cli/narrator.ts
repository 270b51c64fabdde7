import { tilesOf } from '../core/engine/hands.js';
import type { Round } from '../core/engine/round.js';
import { Action } from '../core/engine/turn.js';
import { tileText } from '../core/engine/tiles.js';
import { printable, renderTable } from '../output/table.js';
import type { GameRecord } from '../core/records/record.js';
import type { CheckedTurn, Observer } from '../core/records/referee.js';
import { changedSwitches, resolveRules } from '../core/rules/rules.js';
import { scoringLines } from './replay-scoring.js';

function gainedSince(before: Int32Array, { outcome }: Round): Int32Array {
  return outcome.bySource.map((points, index) => points - before[index]);
}

function gainsText({ setup, outcome }: Round, gained: Int32Array): string {
  const gainsOf = (side: number): string[] =>
    setup.sources.flatMap(({ label }, source) => {
      const points = gained[outcome.placeOf(side, source)];
      return points > 0 ? [`${points} to side ${side} (${label})`] : [];
    });
  return Array.from({ length: setup.sides }, (_, side) => gainsOf(side))
    .flat()
    .join(', ');
}

function headingLines({ game, seed, dealSet, rules, seats }: GameRecord): string[] {
  const about = [rules.preset, ...changedSwitches(resolveRules(rules))];
  if (seed !== undefined) about.push(`seed ${printable(seed)}`);
  if (dealSet !== undefined) about.push(`deal set ${dealSet}`);
  return [
    `Game ${game}: ${about.join(', ')}`,
    ...(seats ?? []).map((label, seat) => `  Seat ${seat}: ${printable(label)}`),
    rules.teams ? 'Side 0 is seats 0 and 2, and side 1 is seats 1 and 3.' : 'Each seat is a side of its own.',
  ];
}

/** Follows one game's replay, and tells it for a person to read. */
export class Narrator implements Observer {
  /** By round, its lines. */
  private readonly rounds: string[][] = [];
  private rows: string[][] = [];
  private pointsBeforeRound = new Int32Array();
  private pointsBeforeTurn = new Int32Array();
  private overshoots = 0;

  private get lines(): string[] {
    return this.rounds.at(-1)!;
  }

  beforeRound(round: Round): void {
    const { setup, hands, order, boneyardSize, bonus } = round;
    this.rows = [];
    this.pointsBeforeRound = round.outcome.bySource.slice();
    this.rounds.push(['', `Round ${round.number}${bonus > 0 ? `, for a bonus of ${bonus}` : ''}`]);
    for (let seat = 0; seat < setup.players; seat++) {
      this.lines.push(`  Seat ${seat}:   ${tilesOf(hands, seat).map(tileText).join(' ')}`);
    }
    if (boneyardSize > 0) this.lines.push(`  Boneyard: ${Array.from(order.slice(-boneyardSize), tileText).join(' ')}`);
  }

  beforeTurn(round: Round): void {
    this.overshoots = round.outcome.overshoots;
    this.pointsBeforeTurn = round.outcome.bySource.slice();
  }

  afterTurn(round: Round, { number, seat, text, action }: CheckedTurn): void {
    const { order, layout, setup } = round;
    this.rows.push([
      String(number),
      String(seat),
      action === Action.Draw ? `draw ${tileText(order[order.length - round.boneyardSize - 1])}` : text,
      layout.shown().join(' '),
      ...(setup.keepsCount ? [action > Action.Draw ? String(layout.count()) : ''] : []),
      round.outcome.overshoots > this.overshoots
        ? `none: they would pass the target of ${setup.target}`
        : gainsText(round, gainedSince(this.pointsBeforeTurn, round)),
    ]);
  }

  afterRound(round: Round): void {
    const header = ['turn', 'seat', 'play', 'ends', ...(round.setup.keepsCount ? ['count'] : []), 'points'];
    if (this.rows.length > 0) this.lines.push('', renderTable(header, this.rows));
    this.lines.push('', ...scoringLines(round, gainedSince(this.pointsBeforeRound, round)));
  }

  /** The whole game, or only one round of it. */
  told(record: GameRecord, round?: number): string {
    if (round !== undefined) return [...headingLines(record), ...this.rounds[round - 1]].join('\n');
    const result = record.winner === null ? 'The game is unfinished' : `Side ${record.winner} wins the game`;
    return [...headingLines(record), ...this.rounds.flat(), '', `${result}, ${record.scores.join(' to ')}.`].join('\n');
  }
}
