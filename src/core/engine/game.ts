import type { Deal } from './deal.js';
import { Ending } from './outcome.js';
import { Lead, Round } from './round.js';
import type { Setup } from './setup.js';
import { isDouble, leadRank } from './tiles.js';

/** Carries a game from round to round: who leads, which round bonus is at stake, and who has won. */
export class Game {
  readonly round: Round;
  private bonusesUsed = 0;

  constructor(readonly setup: Setup) {
    this.round = new Round(setup);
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
    this.bonusesUsed = 0;
  }

  /** Begins the next round, and stops before its first turn. */
  beginRound(deal: Deal): void {
    const { round } = this;
    const { rules, players } = this.setup;
    const isFirst = round.number++ === 0;
    const carried = round.outcome.ending === Ending.Blocked && rules['blocked-round-bonus'] === 'carry';
    if (!isFirst && !carried) this.bonusesUsed++;
    const bonuses = rules['round-bonuses'];
    round.bonus = this.bonusesUsed < bonuses.length ? bonuses[this.bonusesUsed] : 0;

    if (isFirst || rules['next-lead'] === 'as-first') {
      this.leadAsFirst(deal);
    } else if (rules['next-lead'] === 'rotate') {
      round.begin(deal, (round.opener + 1) % players, Lead.Free, -1);
    } else {
      const { winningSeat } = round.outcome;
      round.begin(deal, winningSeat < 0 ? round.opener : winningSeat, Lead.Free, -1);
    }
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
