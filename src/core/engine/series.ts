import { RunError } from '../text/errors.js';
import { grouped } from '../text/values.js';
import type { Deal } from './deal.js';
import { Ending } from './outcome.js';
import { Lead, Round } from './round.js';
import type { Setup } from './setup.js';
import { isDouble, leadRank } from './tiles.js';

/** A game in which no side reaches a new highest score for this many rounds is taken to be endless. */
export const PATIENCE = 10_000;

export class EndlessGame extends RunError {
  constructor({ rules }: Setup) {
    const suspects = [
      rules.finish === 'exact' && `finish=exact, if no turn can score just what is left of target=${rules.target}`,
      rules.streak === 'reset' && `streak=reset, if target=${rules.target} takes too many wins in a row`,
      rules.award === 'none' && 'award=none, if no bonus is ever paid',
    ].filter(Boolean);
    const likely =
      suspects.join('; or ') || `award=${rules.award} with rounding=${rules.rounding}, if that pays nothing`;
    super(
      `The game cannot end: no side has reached a new highest score for ${grouped(PATIENCE)} rounds. Change ${likely}.`,
    );
  }
}

/** Carries a game from round to round: who leads, which round bonus is at stake, and who has won. */
export class Series {
  readonly round: Round;
  private bonusesUsed = 0;
  /** By side, its highest score so far, and the last round to raise any of them. */
  private readonly highest: Int32Array;
  private lastGain = 0;

  constructor(readonly setup: Setup) {
    this.round = new Round(setup);
    this.highest = new Int32Array(setup.sides);
  }

  /** The side that has reached the target, or -1. */
  get winner(): number {
    const { scores } = this.round.outcome;
    for (let side = 0; side < scores.length; side++) if (scores[side] >= this.setup.target) return side;
    return -1;
  }

  begin(): void {
    this.round.number = 0;
    this.round.outcome.beginGame();
    this.bonusesUsed = this.lastGain = 0;
    for (let side = 0; side < this.highest.length; side++) this.highest[side] = 0;
  }

  /** Begins the next round, and stops before its first turn. */
  beginRound(deal: Deal): void {
    const { round } = this;
    const { rules, players } = this.setup;
    this.checkProgress();
    const isFirst = round.number++ === 0;
    const carried = round.outcome.ending === Ending.Blocked && rules['blocked-round-bonus'] === 'carry';
    if (!isFirst && !carried) this.bonusesUsed++;
    const bonuses = rules['round-bonuses'];
    round.bonus = this.bonusesUsed < bonuses.length ? bonuses[this.bonusesUsed] : 0;

    const { winningSeat, brokeStreak } = round.outcome;
    if (isFirst || brokeStreak || rules['next-lead'] === 'as-first') this.leadAsFirst(deal);
    else if (rules['next-lead'] === 'rotate') round.begin(deal, (round.opener + 1) % players, Lead.Free, -1);
    else if (winningSeat >= 0) round.begin(deal, winningSeat, Lead.Free, -1);
    else if (rules['tie-lead'] === 'as-first') this.leadAsFirst(deal);
    else round.begin(deal, round.opener, Lead.Free, -1);
  }

  private checkProgress(): void {
    const { highest, round } = this;
    const { scores } = round.outcome;
    for (let side = 0; side < scores.length; side++) {
      // Who has just scored is unpredictable, so this does not branch on it.
      this.lastGain = Math.max(this.lastGain, round.number & ((highest[side] - scores[side]) >> 31));
      highest[side] = Math.max(highest[side], scores[side]);
    }
    if (round.number - this.lastGain >= PATIENCE) throw new EndlessGame(this.setup);
  }

  private leadAsFirst(deal: Deal): void {
    const { rules, players } = this.setup;
    if (rules['first-lead'] === 'lot') return this.round.begin(deal, deal.lot, Lead.Free, -1);

    const handSize = rules['hand-size'];
    let best = 0;
    for (let at = 0; at < players * handSize; at++) best = Math.max(best, (leadRank(deal.order[at]) << 7) | at);
    const place = best & 127;
    const tile = deal.order[place];
    if (!isDouble(tile) && rules['no-double'] === 'draw' && rules.draw === 'until-playable') {
      this.round.begin(deal, deal.lot, Lead.DrawnDouble, -1);
    } else {
      this.round.begin(deal, Math.floor(place / handSize), Lead.BestTile, tile);
    }
  }
}
