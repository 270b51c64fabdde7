import { estimateMean } from '../../stats/intervals.js';
import { withInterval, type WithInterval } from '../columns.js';
import type { Appraiser, Place } from './appraise.js';
import { placeOf, playedIndex, type Moment } from './turn.js';

export interface CostlyMove extends Place, WithInterval<'loss'> {
  readonly seat: number;
  readonly played: string;
  readonly best: string;
  /** The command that shows the turn. */
  readonly command: string;
}

export interface EntrantAnalysis extends WithInterval<'mean_loss'> {
  readonly entrant: string;
  /** Its turns with more than one legal move. */
  readonly choices: number;
  /** The choices in which it played the move picked as best. */
  readonly best_choices: number;
  readonly costliest: CostlyMove[];
}

/** One entrant's losses. It keeps sums and a short list, however many games go by. */
export class Ledger {
  private choices = 0;
  private bestChoices = 0;
  /** Over the choices, the points lost in all the samples, and the squares of those. */
  private lost = 0n;
  private lostSquares = 0n;
  private readonly shortlist: { readonly suspected: number; readonly move: Omit<CostlyMove, 'command'> }[] = [];

  constructor(
    private readonly entrant: string,
    private readonly samples: number,
    private readonly top: number,
  ) {}

  addChoice(moment: Moment, appraiser: Appraiser): void {
    const { round, turn, named } = moment;
    const played = playedIndex(moment);
    const picking = appraiser.toPickBy(round);
    const best = picking.best(played);
    this.choices++;
    if (best === played) {
      this.bestChoices++;
      return;
    }
    const loss = appraiser.toReport(round).loss(played, best);
    const lost = BigInt(Math.round(loss.value! * this.samples));
    this.lost += lost;
    this.lostSquares += lost * lost;
    const moves = { played: turn.text, best: named.notation(round.moves[best]) };
    const move = { ...placeOf(moment), seat: turn.seat, ...moves, ...withInterval('loss', loss) };
    const suspected = picking.loss(played, best).value!;
    this.shortlist.splice(this.shortlist.findLastIndex((kept) => kept.suspected >= suspected) + 1, 0, {
      suspected,
      move,
    });
    this.shortlist.splice(this.top);
  }

  findings(commandFor: (place: Place) => string): EntrantAnalysis {
    const { entrant, choices, lost: x, lostSquares: xx } = this;
    const [sets, each] = [BigInt(choices), BigInt(this.samples)];
    const meanLoss = estimateMean({ sets, x, xx, y: sets * each, xy: x * each, yy: sets * each * each });
    return {
      entrant,
      choices,
      best_choices: this.bestChoices,
      ...withInterval('mean_loss', meanLoss),
      costliest: this.shortlist
        .map(({ move }) => ({ ...move, command: commandFor(move) }))
        .sort((a, b) => b.loss! - a.loss!),
    };
  }
}
