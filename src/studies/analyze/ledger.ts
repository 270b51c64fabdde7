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

/** Over some moves that were not the best: the points lost in all the samples, and the squares of those. */
interface Losses {
  readonly moves: number;
  readonly x: bigint;
  readonly xx: bigint;
}

const NO_LOSSES: Losses = { moves: 0, x: 0n, xx: 0n };

/** One entrant's losses. It keeps sums and a short list, however many games go by. */
export class Ledger {
  private choices = 0;
  private readonly losses: Partial<Record<'all' | Stage | Mistake, Losses>> = {};
  private readonly shortlist: { readonly suspected: number; readonly move: Omit<CostlyMove, 'command'> }[] = [];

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
    this.choices++;
    if (picked === played) return;
    const trial = appraiser.toReport(round);
    const loss = trial.loss(played, picked);
    const lost = BigInt(Math.round(loss.value! * this.samples));
    const kinds = { stage: stageOf(round), mistake: mistakeOf(round, round.moves[played], round.moves[picked]) };
    for (const kind of ['all', kinds.stage, kinds.mistake] as const) {
      const { moves, x, xx } = this.losses[kind] ?? NO_LOSSES;
      this.losses[kind] = { moves: moves + 1, x: x + lost, xx: xx + lost * lost };
    }
    const spell = (index: number): string => (index === played ? turn.text : named.notation(round.moves[index]));
    const moves = { played: turn.text, best: spell(trial.confirm(picked)), picked: spell(picked) };
    const move = { ...placeOf(moment), seat: turn.seat, ...moves, ...withInterval('loss', loss), ...kinds };
    const suspected = picking.loss(played, picked).value!;
    this.shortlist.splice(this.shortlist.findLastIndex((kept) => kept.suspected >= suspected) + 1, 0, {
      suspected,
      move,
    });
    this.shortlist.splice(this.top);
  }

  findings(commandFor: (place: Place) => string): EntrantAnalysis {
    const { entrant, choices } = this;
    const all = this.losses.all ?? NO_LOSSES;
    return {
      entrant,
      choices,
      best_choices: choices - all.moves,
      ...withInterval('mean_loss', this.lossAChoice(all)),
      stages: STAGES.map((kind) => this.part(kind)),
      mistakes: MISTAKES.map((kind) => this.part(kind)),
      costliest: this.shortlist
        .map(({ move }) => ({ ...move, command: commandFor(move) }))
        .sort((a, b) => b.loss! - a.loss!),
    };
  }

  private part<Kind extends Stage | Mistake>(kind: Kind): LossPart<Kind> {
    const losses = this.losses[kind] ?? NO_LOSSES;
    return { kind, moves: losses.moves, ...withInterval('mean_loss', this.lossAChoice(losses)) };
  }

  private lossAChoice({ x, xx }: Losses): Estimate {
    const [sets, each] = [BigInt(this.choices), BigInt(this.samples)];
    return estimateMean({ sets, x, xx, y: sets * each, xy: x * each, yy: sets * each * each });
  }
}
