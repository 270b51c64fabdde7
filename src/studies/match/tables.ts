import { SOURCES, type SourceName } from '../../core/rules/sources.js';
import { sideCount } from '../../core/rules/rules.js';
import { sourcesOf } from '../../core/rules/prices.js';
import { highestScore, SCORE_BANDS } from '../../core/chunks/bands.js';
import { EntrantCount, GameCount, PlaceCount, type Tally } from '../../core/chunks/tally.js';
import { entrantWinRate } from '../../core/chunks/win-rates.js';
import {
  estimateAmount,
  estimateMean,
  estimateRate,
  standardDeviation,
  type Estimate,
} from '../../core/stats/intervals.js';
import { rounded, withInterval, type WithInterval } from '../../core/stats/columns.js';
import { marginStep, pointsStep, scoreStep } from './steps.js';

type PointsColumns = WithInterval<`points_${SourceName}`>;

/** A row of summary.csv. An entrant's games and rounds count once for each side that it plays. */
export interface SummaryRow
  extends
    WithInterval<'win_rate' | 'mean_score' | 'mean_margin' | 'round_win_rate' | 'rounds_per_game' | 'comeback_rate'>,
    PointsColumns {
  entrant: string;
  spec: string;
  games: number;
  wins: number;
  even_win_rate: number;
  sd_score: number | null;
  rounds: number;
  rounds_won: number;
  rounds_blocked: number;
  rounds_tied: number;
  capicus: number;
  double_blanks: number;
  /** Each bonus of the user's own has columns too. */
  [column: `points_${string}`]: number | null;
}

/** A row of scores.csv. */
export interface ScoreRow {
  entrant: string;
  score_from: number;
  score_to: number;
  games: number;
}

/** A row of seats.csv. Place 0 is the opener. */
export interface SeatRow extends WithInterval<'win_rate' | 'round_win_rate'> {
  place: number;
  games: number;
  wins: number;
  rounds: number;
  rounds_won: number;
}

export function roundsPerGame(tally: Tally, alpha?: number): Estimate {
  return estimateAmount(tally.ofGames(GameCount.Rounds), 1, alpha);
}

export function summaryRow(tally: Tally, entrant: number, alpha?: number): SummaryRow {
  const { rules } = tally.fixture;
  const { label, spec } = tally.fixture.entrants[entrant];
  const total = (count: EntrantCount): number => Number(tally.ofEntrant(entrant, count).x);
  const score = tally.ofEntrant(entrant, EntrantCount.Score);
  const sidesPlayed = total(EntrantCount.Games) / Math.max(1, tally.games);
  const points = sourcesOf(rules).map((source, index) => {
    const sums = tally.ofEntrant(entrant, EntrantCount.Points + index);
    return withInterval(`points_${source.name}`, estimateAmount(sums, pointsStep(source, rules), alpha));
  });
  return {
    entrant: label,
    spec,
    games: total(EntrantCount.Games),
    wins: total(EntrantCount.Wins),
    ...withInterval('win_rate', entrantWinRate(tally, entrant, alpha)),
    even_win_rate: rounded(1 / sideCount(rules)),
    ...withInterval('mean_score', estimateAmount(score, scoreStep(rules), alpha)),
    sd_score: rounded(standardDeviation(score.y, score.x, tally.scoreSquares(entrant))),
    ...withInterval(
      'mean_margin',
      estimateMean(tally.ofEntrant(entrant, EntrantCount.Margin), marginStep(tally.fixture), alpha),
    ),
    rounds: total(EntrantCount.Rounds),
    rounds_won: total(EntrantCount.RoundsWon),
    ...withInterval('round_win_rate', estimateRate(tally.ofEntrant(entrant, EntrantCount.RoundsWon), alpha)),
    rounds_blocked: sidesPlayed * Number(tally.ofGames(GameCount.Blocked).x),
    rounds_tied: sidesPlayed * Number(tally.ofGames(GameCount.Tied).x),
    capicus: total(EntrantCount.Capicus),
    double_blanks: total(EntrantCount.DoubleBlanks),
    ...(Object.assign({}, ...points.slice(0, SOURCES.length)) as PointsColumns),
    ...withInterval('rounds_per_game', roundsPerGame(tally, alpha)),
    ...withInterval('comeback_rate', estimateRate(tally.ofGames(GameCount.Comebacks), alpha)),
    ...(Object.assign({}, ...points.slice(SOURCES.length)) as object),
  };
}

/** Every entrant has the same bands, from 0 to the highest score that anyone reached. */
export function scoreRows(tally: Tally): ScoreRow[] {
  const { bandWidth } = tally.layout;
  const highest = highestScore(tally.fixture.rules);
  const bands = tally.fixture.entrants.map((_, entrant) => tally.scoreBands(entrant));
  const used = 1 + Math.max(0, ...bands.map((games) => games.findLastIndex((count) => count > 0)));
  return tally.fixture.entrants.flatMap(({ label }, entrant) =>
    bands[entrant].slice(0, used).map((games, band) => ({
      entrant: label,
      score_from: band * bandWidth,
      score_to: Math.max((band + 1) * bandWidth - 1, band === SCORE_BANDS - 1 ? highest : 0),
      games,
    })),
  );
}

export function seatRows(tally: Tally): SeatRow[] {
  const { rules } = tally.fixture;
  return Array.from({ length: rules.players }, (_, place) => {
    const games = tally.ofPlace(place % sideCount(rules), PlaceCount.GamesWon);
    const rounds = tally.ofPlace(place % sideCount(rules), PlaceCount.RoundsWon);
    return {
      place,
      games: Number(games.y),
      wins: Number(games.x),
      ...withInterval('win_rate', estimateRate(games)),
      rounds: Number(rounds.y),
      rounds_won: Number(rounds.x),
      ...withInterval('round_win_rate', estimateRate(rounds)),
    };
  });
}
