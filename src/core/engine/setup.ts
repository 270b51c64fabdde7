import { sideCount, tilesInSet, type Rules } from '../rules/rules.js';
import { sourcesOf, type Priced } from '../rules/sources.js';
import { Source } from '../scoring/scoresheet.js';
import { EndKind, type End } from './tiles.js';

/** The rules that every turn consults, as small integers and tables. Those read once a round stay in `rules`. */
export class Setup {
  readonly players: number;
  readonly sides: number;
  /** `seat & sideMask` is the seat's side. */
  readonly sideMask: number;
  readonly maxPip: number;
  readonly tileCount: number;
  readonly target: number;
  /** A player draws while the boneyard holds more tiles than this. */
  readonly undrawable: number;
  /** How many of a round's doubles are spinners. */
  readonly spinners: number;
  readonly multiple: number;
  readonly sources: readonly Priced[];
  readonly passBonus: number;
  /** Whether a pass that does not end the round can score. */
  readonly scoresPasses: boolean;
  /** Whether laying a tile can score. */
  readonly scoresInPlay: boolean;
  readonly draws: boolean;
  /** Whether a round fits the kernel's lanes: the double-six set, and never more than two ends. */
  readonly fitsLanes: boolean;
  /** By a move's low byte, the end that it leaves, unless it is a spinner. */
  readonly endLeftBy = new Uint8Array(256);
  /** By the count, what it scores. No count passes the pips of the whole set. */
  readonly countPoints: Int32Array;

  constructor(readonly rules: Rules) {
    this.players = rules.players;
    this.sides = sideCount(rules);
    this.sideMask = rules.teams ? 1 : 7;
    this.maxPip = rules['max-pip'];
    this.tileCount = tilesInSet(this.maxPip);
    this.target = rules.target;
    this.undrawable = rules.draw === 'none' ? this.tileCount : rules.reserve;
    this.spinners = { none: 0, first: 1, all: this.maxPip + 1 }[rules.spinner];
    this.multiple = rules['score-multiple'];
    this.sources = sourcesOf(rules);
    this.passBonus = this.sources[Source.PassBonus].amount;
    this.scoresPasses = this.sources.some(({ event, amount }) => event === 'pass' && amount > 0);
    this.scoresInPlay = this.multiple > 0 || this.passBonus > 0;
    this.draws = rules.draw !== 'none';
    this.fitsLanes = this.maxPip === 6 && this.spinners === 0;
    this.countPoints = new Int32Array(this.tileCount * this.maxPip + 1);
    for (let count = 0; this.multiple > 0 && count < this.countPoints.length; count += this.multiple) {
      this.countPoints[count] = count;
    }
    for (let halves = 0; halves < 256; halves++) {
      const open = halves & 15;
      this.endLeftBy[halves] = this.end(halves >> 4 === open ? EndKind.Double : EndKind.Plain, open);
    }
  }

  /** An end, as a plain one wherever its kind makes no difference, so that interchangeable ends are equal. */
  end(kind: EndKind, number: number): End {
    const kindMatters = kind === EndKind.Spinner || (this.multiple > 0 && number > 0);
    return ((kindMatters ? kind : EndKind.Plain) << 4) | number;
  }
}
