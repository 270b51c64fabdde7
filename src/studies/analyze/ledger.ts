import { estimateMean, type Estimate } from '../../core/stats/intervals.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import type { Appraiser, Place } from '../../core/game/appraise.js';
import { MISTAKES, mistakeOf, stageOf, STAGES, type Mistake, type Stage } from './kinds.js';
import { placeOf, type Moment } from './turn.js';

export interface CostlyMove extends Place, WithInterval<'loss'> {
  readonly seat: number;
  readonly played: string;
  /** As in the turn's own analysis, so it is the move played where the figures clear that. */
  readonly best: string;
  /** The move that `loss` and `mistake` are measured against. It is `best`, unless the figures overturn it. */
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

export interface EntrantAnalysis extends WithInterval<'mean_loss'> {
  readonly entrant: string;
  /** Its turns with more than one legal move. */
  readonly choices: number;
  /** The choices in which it played the move picked as best. */
  readonly best_choices: number;
  readonly stages: LossPart<Stage>[];
  readonly mistakes: LossPart<Mistake>[];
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
}

interface Suspect {
  /** Its loss on the worlds that picked the best move. */
  readonly suspected: number;
  readonly move: Omit<CostlyMove, 'command'>;
}

type LossKind = 'all' | Stage | Mistake;

/** All that a ledger holds, as it passes between threads. */
export interface Entries extends Choices {
  readonly losses: Map<LossKind, Losses>;
  readonly shortlist: Suspect[];
}

/** One entrant's losses. It keeps sums and a short list, however many games go by. */
export class Ledger {
  readonly entries: Entries = { rounds: 0, choices: 0, choiceSquares: 0, stakes: 0, losses: new Map(), shortlist: [] };
  /** The choices of the round that is being read. */
  private open: { readonly kinds: readonly LossKind[]; readonly lost: bigint }[] = [];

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
    this.entries.stakes += Math.round(picking.stake * this.samples);
    if (picked === played) return void this.open.push({ kinds: [], lost: 0n });
    const trial = appraiser.toReport(round);
    const loss = trial.loss(played, picked);
    const lost = BigInt(Math.round(loss.value! * this.samples));
    const kinds = { stage: stageOf(round), mistake: mistakeOf(round, round.moves[played], round.moves[picked]) };
    this.open.push({ kinds: ['all', kinds.stage, kinds.mistake], lost });
    const spell = (index: number): string => (index === played ? turn.text : named.notation(round.moves[index]));
    const moves = { played: turn.text, best: spell(trial.confirm(picked)), picked: spell(picked) };
    const move = { ...placeOf(moment), seat: turn.seat, ...moves, ...withInterval('loss', loss), ...kinds };
    this.addSuspect({ suspected: picking.loss(played, picked).value!, move });
  }

  endRound(): void {
    const { open } = this;
    if (open.length === 0) return;
    this.open = [];
    this.addChoices({ rounds: 1, choices: open.length, choiceSquares: open.length * open.length, stakes: 0 });
    for (const kind of new Set(open.flatMap(({ kinds }) => kinds))) {
      const moves = open.filter(({ kinds }) => kinds.includes(kind));
      const x = moves.reduce((sum, { lost }) => sum + lost, 0n);
      this.addLosses(kind, { moves: moves.length, x, xx: x * x, xy: x * BigInt(open.length) });
    }
  }

  /** Takes in the rounds that came next, with the same result as adding their choices one by one. */
  append({ losses, shortlist, ...choices }: Entries): void {
    this.addChoices(choices);
    for (const [kind, more] of losses) this.addLosses(kind, more);
    for (const suspect of shortlist) this.addSuspect(suspect);
  }

  findings(commandFor: (place: Place) => string): EntrantAnalysis {
    const { choices, shortlist } = this.entries;
    const all = this.lossesOf('all');
    return {
      entrant: this.entrant,
      choices,
      best_choices: choices - all.moves,
      ...withInterval('mean_loss', this.lossAChoice(all)),
      stages: STAGES.map((kind) => this.part(kind)),
      mistakes: MISTAKES.map((kind) => this.part(kind)),
      costliest: shortlist
        .map(({ move }) => ({ ...move, command: commandFor(move) }))
        .sort((a, b) => b.loss! - a.loss!),
    };
  }

  private lossesOf(kind: LossKind): Losses {
    return this.entries.losses.get(kind) ?? NO_LOSSES;
  }

  private addChoices(more: Choices): void {
    for (const key of ['rounds', 'choices', 'choiceSquares', 'stakes'] as const) this.entries[key] += more[key];
  }

  private addLosses(kind: LossKind, more: Losses): void {
    const { moves, x, xx, xy } = this.lossesOf(kind);
    this.entries.losses.set(kind, { moves: moves + more.moves, x: x + more.x, xx: xx + more.xx, xy: xy + more.xy });
  }

  /** Of equal suspects, the earlier stays ahead. */
  private addSuspect(suspect: Suspect): void {
    const { shortlist } = this.entries;
    shortlist.splice(shortlist.findLastIndex(({ suspected }) => suspected >= suspect.suspected) + 1, 0, suspect);
    shortlist.splice(this.top);
  }

  private part<Kind extends Stage | Mistake>(kind: Kind): LossPart<Kind> {
    const losses = this.lossesOf(kind);
    return { kind, moves: losses.moves, ...withInterval('mean_loss', this.lossAChoice(losses)) };
  }

  /** A mistake that has yet to be made would cost about what is at stake in a choice. */
  private lossAChoice({ x, xx, xy }: Losses): Estimate {
    const { rounds, choices, choiceSquares, stakes } = this.entries;
    const each = BigInt(this.samples);
    const [y, yy] = [BigInt(choices) * each, BigInt(choiceSquares) * each * each];
    return estimateMean({ sets: BigInt(rounds), x, xx, y, xy: xy * each, yy }, stakes / choices);
  }
}
