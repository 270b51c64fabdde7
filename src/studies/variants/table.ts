import { sideCount } from '../../core/rules/rules.js';
import type { SwitchName } from '../../core/rules/switches.js';
import { EntrantCount, GameCount, PlaceCount, type Tally } from '../../core/chunks/tally.js';
import { lengthPercentile } from '../../core/chunks/lengths.js';
import { pairedWinRateChange } from '../../core/chunks/win-rates.js';
import { estimateRate, UNKNOWN, type Estimate, type Sums } from '../../core/stats/intervals.js';
import { estimateMeanChange } from '../../core/stats/paired.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import { csvLines } from '../../output/csv.js';
import { roundsPerGame } from '../match/tables.js';
import type { Duel } from './adapt.js';
import { figureOf, type Games, type Range } from './fits.js';
import type { Contender } from './lineup.js';
import { isSameGame } from './same-game.js';

type Figure =
  | 'win_rate'
  | 'win_rate_change'
  | 'rounds_per_game'
  | 'rounds_per_game_change'
  | 'winner_changed'
  | 'blocked_rate'
  | 'bonus_share'
  | 'comeback_rate'
  | 'first_round_winner_wins'
  | 'opener_round_win_rate'
  | 'rounds_p10'
  | 'rounds_p90';

type SnakeCase<Name> = Name extends `${infer Head}-${infer Tail}` ? `${Head}_${SnakeCase<Tail>}` : Name;

/** A row of variants.csv. It has a column for each switch, bonus, preset or parameter that was varied. */
export type VariantRow = { variant: string; target: number; games: number } & WithInterval<Figure> &
  Partial<WithInterval<'adaptation_win_rate'>> &
  Partial<Record<SnakeCase<SwitchName> | 'preset' | `${string}:${string}`, string | number | boolean>>;

/** The switches whose columns come before the figures, as in 0.1.0. All others come last, so that no column moves. */
const LEADING = new Set(
  `max-pip players teams hand-size target draw reserve first-lead no-double next-lead spinner score-multiple
  block-winner block-tie award rounding round-bonuses blocked-round-bonus capicu-bonus capicu-ends double-blank-bonus
  double-blank-ends block-bonus pass-bonus opening-pass-bonus`.split(/\s+/),
);

const SHARE: Range = [0, 1];

const exactly = (value: number): Estimate => ({ value, low: value, high: value });
const wins = (tally: Tally): Sums => tally.ofEntrant(0, EntrantCount.Wins);
const rounds = (tally: Tally): Sums => tally.ofGames(GameCount.Rounds);

/** Whether the variant is the base's game by its rules. A bot may still heed an idle switch, so the games must agree. */
export function playsAsBase(base: Tally, variant: Tally): boolean {
  const players = ({ fixture }: Tally): string => JSON.stringify(fixture.entrants.map((entrant) => entrant.players));
  return (
    variant.sets > 0 &&
    isSameGame(base.fixture.rules, variant.fixture.rules) &&
    players(base) === players(variant) &&
    variant.ofGames(GameCount.WinnerChanged).x === 0n &&
    rounds(base).xx + rounds(variant).xx === 2n * variant.roundsWithBase &&
    base.ofGames(GameCount.Points).x === variant.ofGames(GameCount.Points).x
  );
}

export function sidesDiffer(base: Tally, variant: Tally): boolean {
  return sideCount(base.fixture.rules) !== sideCount(variant.fixture.rules);
}

/** An entrant that plays itself wins one side of every game, so nothing is left to chance. */
function playsItself({ fixture, sets }: Tally): boolean {
  return fixture.entrants.length === 1 && sets > 0;
}

const evenRate = ({ fixture }: Tally): number => 1 / sideCount(fixture.rules);

export function winRate(games: Games, alpha?: number): Estimate {
  if (playsItself(games.tally)) return exactly(evenRate(games.tally));
  return figureOf([games], ([tally], alpha) => estimateRate(wins(tally), alpha), SHARE, alpha);
}

export function gameRate(games: Games, count: GameCount): Estimate {
  return figureOf([games], ([tally]) => estimateRate(tally.ofGames(count)), SHARE);
}

export function gameLength(games: Games): Estimate {
  return figureOf([games], ([tally]) => roundsPerGame(tally), [0, Infinity]);
}

export function winRateChange(base: Games, variant: Games, alpha?: number): Estimate {
  if (playsAsBase(base.tally, variant.tally)) return exactly(0);
  if (playsItself(base.tally)) return exactly(evenRate(variant.tally) - evenRate(base.tally));
  const change = ([from, to]: Tally[], alpha?: number): Estimate => pairedWinRateChange(from, to, alpha);
  return figureOf([base, variant], change, [-1, 1], alpha);
}

export function lengthChange(base: Games, variant: Games, alpha?: number): Estimate {
  if (playsAsBase(base.tally, variant.tally)) return exactly(0);
  const change = ([from, to]: Tally[], alpha?: number): Estimate =>
    estimateMeanChange(rounds(from), rounds(to), to.roundsWithBase, alpha);
  return figureOf([base, variant], change, [-Infinity, Infinity], alpha);
}

function winnerChanged(base: Games, variant: Games): Estimate {
  if (sidesDiffer(base.tally, variant.tally)) return UNKNOWN;
  return playsAsBase(base.tally, variant.tally) ? exactly(0) : gameRate(variant, GameCount.WinnerChanged);
}

function openerRate(games: Games): Estimate {
  return figureOf([games], ([tally]) => estimateRate(tally.ofPlace(0, PlaceCount.RoundsWon)), SHARE);
}

function percentile(games: Games, share: number): Estimate {
  if (games.tally.lengthBands.length === 0) return UNKNOWN;
  return figureOf([games], ([tally]) => lengthPercentile(tally.lengthBands, tally.sets, share), [1, Infinity]);
}

export function variantRow(base: Games, variant: Games, { settings }: Contender, duel?: Duel): VariantRow {
  const { name, rules } = variant.tally.fixture;
  const cells = (leading: boolean): object =>
    Object.fromEntries(
      [...settings]
        .filter(([key]) => LEADING.has(key) === leading)
        .map(([key, value]) => [key.includes(':') ? key : key.replaceAll('-', '_'), value]),
    );
  const rate = (count: GameCount): Estimate => gameRate(variant, count);
  return {
    variant: name!,
    ...cells(true),
    target: rules.target,
    games: variant.tally.games,
    ...withInterval('win_rate', winRate(variant)),
    ...withInterval('win_rate_change', winRateChange(base, variant)),
    ...withInterval('rounds_per_game', gameLength(variant)),
    ...withInterval('rounds_per_game_change', lengthChange(base, variant)),
    ...withInterval('winner_changed', winnerChanged(base, variant)),
    ...withInterval('blocked_rate', rate(GameCount.Blocked)),
    ...withInterval('bonus_share', rate(GameCount.BonusPoints)),
    ...withInterval('comeback_rate', rate(GameCount.Comebacks)),
    ...withInterval('first_round_winner_wins', rate(GameCount.FirstRoundWinnerWon)),
    ...cells(false),
    ...(duel && withInterval('adaptation_win_rate', duel.winRate())),
    ...withInterval('opener_round_win_rate', openerRate(variant)),
    ...withInterval('rounds_p10', percentile(variant, 0.1)),
    ...withInterval('rounds_p90', percentile(variant, 0.9)),
  };
}

/** An object lists a key of digits first, so the column of a bonus with such a name is moved back to its place. */
export function variantsCsv(rows: readonly VariantRow[]): string {
  const keys = Object.keys(rows[0]) as (keyof VariantRow)[];
  const [first, later] = [keys.indexOf('variant'), keys.indexOf('opener_round_win_rate')];
  const columns = [...keys.slice(first, later), ...keys.slice(0, first), ...keys.slice(later)];
  return csvLines([columns, ...rows.map((row) => columns.map((column) => row[column] ?? null))]);
}
