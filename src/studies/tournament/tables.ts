import type { Entrant } from '../../core/chunks/entrant.js';
import { intervalText, PLAIN, valueText } from '../../output/figures.js';
import type { Tally } from '../../core/chunks/tally.js';
import { UNKNOWN } from '../../core/stats/intervals.js';
import { blockRate, GAMES_A_SET, Ratings, type Block, type BlockedPairing } from '../../core/stats/ratings.js';
import { total } from '../../core/stats/total.js';
import { estimateIn, rounded, withInterval, type WithInterval } from '../../core/stats/columns.js';
import { summaryRow, type SummaryRow } from '../match/tables.js';
import type { Pair } from './schedule.js';

/** A row of standings.csv. */
export interface StandingRow extends WithInterval<'elo' | 'win_rate' | 'lead'> {
  rank: number;
  entrant: string;
  games: number;
  wins: number;
}

/** A row of pairings.csv. */
export interface PairingRow extends SummaryRow {
  opponent: string;
}

/** Both orders of each pair that has played, by entrant and then opponent. */
export function pairingRows(pairs: readonly Pair[], tallies: readonly Tally[]): PairingRow[] {
  return pairs
    .flatMap((pair, index) => [0, 1].map((side) => ({ place: pair[side], tally: tallies[index], side })))
    .filter(({ tally }) => tally.sets > 0)
    .sort((a, b) => a.place - b.place)
    .map(({ tally, side }) => {
      const { entrant, ...figures } = summaryRow(tally, side);
      return { entrant, opponent: tally.fixture.entrants[1 - side].label, ...figures };
    });
}

/** An entrant's wins and games in each block, over all its pairings. */
function recordOf(entrant: number, pairings: readonly BlockedPairing[], blockSets: readonly number[]): Block[] {
  const own = pairings.filter(({ first, second }) => first === entrant || second === entrant);
  return blockSets.map((sets, block) => {
    const games = GAMES_A_SET * sets;
    const won = own.map(({ first, wins }) => (first === entrant ? wins[block] : games - wins[block]));
    return { wins: total(won), games: own.length * games };
  });
}

/** Rates `entrants`, who may be only the first of those in `pairs`. Ratings count from the `anchor`'s, or their mean. */
export function standingRows(
  entrants: readonly Entrant[],
  pairs: readonly Pair[],
  tallies: readonly Tally[],
  anchor?: number,
): StandingRow[] {
  const { blockSets, sets } = tallies[0];
  const pairings = pairs
    .map(([first, second], index) => ({ first, second, wins: tallies[index].blockWins }))
    .filter(({ second }) => second < entrants.length);
  const ratings = new Ratings(entrants.length, pairings, blockSets);
  const ranked = entrants
    .map((_, entrant) => ({ entrant, elo: ratings.of(entrant) }))
    .sort((a, b) => rounded(b.elo.value!) - rounded(a.elo.value!));
  return ranked.map(({ entrant, elo }, place) => {
    const record = recordOf(entrant, pairings, blockSets);
    const next = ranked.at(place + 1);
    return {
      rank: place + 1,
      entrant: entrants[entrant].label,
      ...withInterval('elo', anchor === undefined ? elo : ratings.lead(entrant, anchor)),
      games: total(record.map(({ games }) => games)),
      wins: total(record.map(({ wins }) => wins)),
      ...withInterval('win_rate', blockRate(record, sets)),
      ...withInterval('lead', next ? ratings.lead(entrant, next.entrant) : UNKNOWN),
    };
  });
}

export function tournamentVerdict([leader, second]: readonly StandingRow[]): string {
  const lead = estimateIn(leader, 'lead');
  const figure = `${valueText(lead, PLAIN)} Elo (95% interval ${intervalText(lead, PLAIN)})`;
  if (lead.low! > 0) return `${leader.entrant} is ahead: it leads ${second.entrant}, in second place, by ${figure}.`;
  return `These games cannot tell the top two, ${leader.entrant} and ${second.entrant}, apart: the gap is ${figure}.`;
}
