import { MAX_STEP } from '../language/expression.js';
import type { Ceilings } from '../language/facts.js';
import { sideCount, tilesInSet, type Rules } from '../rules/rules.js';
import { sourcesOf, type Priced } from '../rules/prices.js';
import type { Bonus } from '../rules/bonus-line.js';
import { Fact, factsNamed, names, Payouts } from '../rules/payouts.js';
import { Source } from '../rules/scoresheet.js';
import { EndKind, type End } from './tiles.js';

function ceilingsOf(rules: Rules): Ceilings {
  const number = rules['max-pip'];
  const tiles = tilesInSet(number);
  const hand = rules.draw === 'none' ? rules['hand-size'] : tiles;
  const pips = tiles * number;
  const handPips = Math.min(pips, 2 * number * hand);
  const count = rules.spinner === 'none' ? 4 * number : pips;
  const [seats, score] = [rules.players, rules.target - 1];
  return { flag: 1, number, suit: number + 1, hand, tiles, pips, handPips, count, seats, score, any: MAX_STEP };
}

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
  readonly ceilings: Ceilings;
  readonly passBonus: number;
  /** Whether a pass that does not end the round can score. */
  readonly scoresPasses: boolean;
  /** What users' own bonuses pay, for each event that has any. */
  readonly onLay: Payouts | undefined;
  readonly onPass: Payouts | undefined;
  readonly onOut: Payouts | undefined;
  readonly onBlock: Payouts | undefined;
  /** A bit for each `Fact` that those bonuses name. */
  readonly named: number;
  /** Whether ends are told apart by what they count, and by being a double's. */
  readonly keepsCount: boolean;
  readonly keepsDoubles: boolean;
  readonly finishesExactly: boolean;
  readonly resetsStreak: boolean;
  /** Whether what a tile scores takes more to work out than its count. */
  readonly scoresIntricately: boolean;
  /** Whether laying a tile can score. */
  readonly scoresInPlay: boolean;
  readonly draws: boolean;
  /** Whether searches deal their worlds a block at a time, as the kernel does: with the double-six set, and no spinner. */
  readonly dealsInLanes: boolean;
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
    this.ceilings = ceilingsOf(rules);
    this.passBonus = this.sources[Source.PassBonus].amount;
    this.scoresPasses = this.sources.some(({ event, amount }) => event === 'pass' && amount > 0);
    this.onLay = this.payoutsOn('lay');
    this.onPass = this.payoutsOn('pass');
    this.onOut = this.payoutsOn('out');
    this.onBlock = this.payoutsOn('block');
    this.named = factsNamed(this.sources.flatMap(({ bonus }) => bonus ?? []));
    this.keepsCount = this.multiple > 0 || names(this.named, Fact.count);
    this.keepsDoubles = names(this.named, Fact.double_end);
    this.finishesExactly = rules.finish === 'exact';
    this.resetsStreak = rules.streak === 'reset';
    this.scoresInPlay = this.multiple > 0 || this.passBonus > 0 || this.onLay !== undefined;
    this.scoresIntricately = this.onLay !== undefined || (this.scoresInPlay && this.finishesExactly);
    this.draws = rules.draw !== 'none';
    this.dealsInLanes = this.maxPip === 6 && this.spinners === 0;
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
    const kindMatters =
      kind === EndKind.Spinner || (this.keepsCount && number > 0) || (this.keepsDoubles && kind === EndKind.Double);
    return ((kindMatters ? kind : EndKind.Plain) << 4) | number;
  }

  private payoutsOn(event: Bonus['event']): Payouts | undefined {
    const paying = this.sources.flatMap(({ bonus }, source) =>
      bonus?.event === event && bonus.points > 0 ? [{ bonus, source }] : [],
    );
    return paying.length > 0 ? new Payouts(paying, this.ceilings) : undefined;
  }
}
