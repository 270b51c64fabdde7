import { estimateMean, type Estimate } from '../../core/stats/intervals.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import type { Appraiser, Place } from '../../core/game/appraise.js';
import { CHANCE_PARTS, type ChanceFigures } from '../../core/game/trial.js';
import { Habits, POINT_PARTS, type CostlyHabit, type HabitSums } from './habits.js';
import { MISTAKES, mistakeOf, stageOf, STAGES, type Mistake, type Stage } from './kinds.js';
import { placeOf, type Moment } from './turn.js';

export interface CostlyMove extends Place, WithInterval<'loss'>, ChanceFigures {
  readonly seat: number;
  readonly played: string;
  /** As in the turn's own analysis, so it is the move played where the figures clear that. */
  readonly best: string;
  /** The move that the losses and `mistake` are measured against. It is `best`, unless the figures overturn it. */
  readonly picked: string;
  readonly stage: Stage;
  readonly mistake: Mistake;
  /** The command that shows the turn. */
  readonly command: string;
}

/** The part of an entrant's mean loss that comes from one kind of choice. The parts add up to the whole. */
export interface LossPart<Kind> extends WithInterval<'mean_loss'> {
  readonly kind: Kind;
  /** How many moves of this kind were not the best. */
  readonly moves: number;
}

export interface EntrantAnalysis extends WithInterval<'mean_loss' | 'mean_win_chance_loss'> {
  readonly entrant: string;
  /** Its turns with more than one legal move. */
  readonly choices: number;
  /** The choices in which it played the move picked as best. */
  readonly best_choices: number;
  readonly stages: LossPart<Stage>[];
  readonly mistakes: LossPart<Mistake>[];
  /** The few playbook lines that best account for its losses, if any is shown to. */
  readonly lines: CostlyHabit[];
  readonly costliest: CostlyMove[];
}

/**
 * Over some moves that were not the best: the points lost in all the samples, and the sums over rounds of their square
 * and of their product with the round's choices. A round is the unit, since one mistake can be made at turn after turn.
 */
interface Losses {
  readonly moves: number;
  readonly x: bigint;
  readonly xx: bigint;
  readonly xy: bigint;
}

const NO_LOSSES: Losses = { moves: 0, x: 0n, xx: 0n, xy: 0n };

/** Sums over the rounds that had a choice. */
interface Choices {
  rounds: number;
  choices: number;
  choiceSquares: number;
  /** The points between the best move and the worst, in all the samples. */
  stakes: number;
  /** The same in chances, in their parts. */
  chanceStakes: number;
}

const NO_CHOICES: Choices = { rounds: 0, choices: 0, choiceSquares: 0, stakes: 0, chanceStakes: 0 };

interface Suspect {
  /** Its losses, in chance and in points, on the worlds that picked the best move. */
  readonly suspected: readonly [number, number];
  readonly move: Omit<CostlyMove, 'command'>;
}

/** All are in points but `chance`. */
type LossKind = 'all' | 'chance' | Stage | Mistake;

/** All that a ledger holds, as it passes between threads. */
export interface Entries extends Choices {
  readonly losses: Map<LossKind, Losses>;
  readonly shortlist: Suspect[];
  readonly habits: HabitSums;
}

function spreadOf(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}

/** One entrant's losses. It keeps sums and a short list, however many games go by. */
export class Ledger {
  private readonly habits = new Habits();
  readonly entries: Entries = { ...NO_CHOICES, losses: new Map(), shortlist: [], habits: this.habits.sums };
  /** What was lost in each choice of the round that is being read. */
  private open: Partial<Record<LossKind, bigint>>[] = [];

  constructor(
    private readonly entrant: string,
    private readonly samples: number,
    private readonly top: number,
  ) {}

  addChoice(moment: Required<Moment>, appraiser: Appraiser): void {
    const { round, turn, named } = moment;
    const played = round.moves.indexOf(turn.action);
    const picking = appraiser.toPickBy(round);
    const picked = picking.best(played);
    this.entries.stakes += Math.round(spreadOf(picking.margins) * this.samples);
    this.entries.chanceStakes += Math.round(spreadOf(picking.chances) * CHANCE_PARTS);
    const trial = picked === played ? picking : appraiser.toReport(round);
    const loss = trial.loss(played, picked);
    this.habits.addChoice(round, picking.margins, played, picked, loss.value!);
    if (picked === played) return void this.open.push({});
    const chances = trial.chanceFigures(played, picked);
    const lost = BigInt(Math.round(loss.value! * this.samples));
    const chance = BigInt(Math.round(chances.win_chance_loss! * CHANCE_PARTS));
    const kinds = { stage: stageOf(round), mistake: mistakeOf(round, round.moves[played], round.moves[picked]) };
    this.open.push({ all: lost, chance, [kinds.stage]: lost, [kinds.mistake]: lost });
    const spell = (index: number): string => (index === played ? turn.text : named.notation(round.moves[index]));
    const moves = { played: turn.text, best: spell(trial.confirm(picked)), picked: spell(picked) };
    this.addSuspect({
      suspected: [picking.chanceLoss(played, picked).value!, picking.loss(played, picked).value!],
      move: { ...placeOf(moment), seat: turn.seat, ...moves, ...withInterval('loss', loss), ...kinds, ...chances },
    });
  }

  endRound(): void {
    const { open } = this;
    if (open.length === 0) return;
    this.open = [];
    this.addChoices({ ...NO_CHOICES, rounds: 1, choices: open.length, choiceSquares: open.length * open.length });
    this.habits.endRound(open.length);
    for (const kind of new Set(open.flatMap(Object.keys) as LossKind[])) {
      const losses = open.flatMap((choice) => choice[kind] ?? []);
      const x = losses.reduce((sum, lost) => sum + lost);
      this.addLosses(kind, { moves: losses.length, x, xx: x * x, xy: x * BigInt(open.length) });
    }
  }

  /** Takes in the rounds that came next, with the same result as adding their choices one by one. */
  append({ losses, shortlist, habits, ...choices }: Entries): void {
    this.habits.append(habits);
    this.addChoices(choices);
    for (const [kind, more] of losses) this.addLosses(kind, more);
    for (const suspect of shortlist) this.addSuspect(suspect);
  }

  findings(commandFor: (place: Place) => string): EntrantAnalysis {
    const { choices, shortlist, stakes, chanceStakes } = this.entries;
    const all = this.lossesOf('all');
    return {
      entrant: this.entrant,
      choices,
      best_choices: choices - all.moves,
      ...withInterval('mean_loss', this.lossAChoice(all)),
      ...withInterval('mean_win_chance_loss', this.aChoice(this.lossesOf('chance'), CHANCE_PARTS, chanceStakes)),
      stages: STAGES.map((kind) => this.part(kind)),
      mistakes: MISTAKES.map((kind) => this.part(kind)),
      lines: this.habits.costliest((sums, alpha) =>
        this.aChoice(sums, POINT_PARTS, (stakes * POINT_PARTS) / this.samples, alpha),
      ),
      costliest: shortlist
        .map(({ move }) => ({ ...move, command: commandFor(move) }))
        .sort((a, b) => b.win_chance_loss! - a.win_chance_loss! || b.loss! - a.loss!),
    };
  }

  private lossesOf(kind: LossKind): Losses {
    return this.entries.losses.get(kind) ?? NO_LOSSES;
  }

  private addChoices(more: Choices): void {
    for (const key of Object.keys(NO_CHOICES) as (keyof Choices)[]) this.entries[key] += more[key];
  }

  private addLosses(kind: LossKind, more: Losses): void {
    const { moves, x, xx, xy } = this.lossesOf(kind);
    this.entries.losses.set(kind, { moves: moves + more.moves, x: x + more.x, xx: xx + more.xx, xy: xy + more.xy });
  }

  /** Of equal suspects, the earlier stays ahead. */
  private addSuspect(suspect: Suspect): void {
    const { shortlist } = this.entries;
    const [chance, points] = suspect.suspected;
    const place = shortlist.findLastIndex(({ suspected }) => (suspected[0] - chance || suspected[1] - points) >= 0);
    shortlist.splice(place + 1, 0, suspect);
    shortlist.splice(this.top);
  }

  private part<Kind extends Stage | Mistake>(kind: Kind): LossPart<Kind> {
    const losses = this.lossesOf(kind);
    return { kind, moves: losses.moves, ...withInterval('mean_loss', this.lossAChoice(losses)) };
  }

  private lossAChoice(losses: Losses): Estimate {
    return this.aChoice(losses, this.samples, this.entries.stakes);
  }

  /** The sums and `stakes` are in `parts` of the answer's unit. A mistake yet to be made would cost about a choice's stake. */
  private aChoice({ x, xx, xy }: Omit<Losses, 'moves'>, parts: number, stakes: number, alpha?: number): Estimate {
    const { rounds, choices, choiceSquares } = this.entries;
    const each = BigInt(parts);
    const [y, yy] = [BigInt(choices) * each, BigInt(choiceSquares) * each * each];
    return estimateMean({ sets: BigInt(rounds), x, xx, y, xy: xy * each, yy }, stakes / choices, alpha);
  }
}
