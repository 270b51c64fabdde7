import type { JSX } from 'preact';
import { grouped } from '../common/words.js';
import type { Figure, MatchReport } from './engine/report.js';
import type { Result } from './use-run.js';

/** The chart starts at this share of the games, since the first few would take all its height. */
const FIRST_SHARE = 1 / 500;
const percent = (rate: number): string => `${+(100 * rate).toFixed(1)}%`;

/** In whole percents. It takes in an even chance, unless that is so far off that the interval would be squeezed flat. */
function scaleOf(points: Result['trace'], even: number): [bottom: number, top: number] {
  const [low, high] = [Math.min(...points.map(({ low }) => low!)), Math.max(...points.map(({ high }) => high!))];
  const isNear = Math.max(low - even, even - high) < high - low;
  const rates = isNear ? [low, high, even - 0.02, even + 0.02] : [low, high];
  return [
    Math.max(0, Math.floor(100 * Math.min(...rates))) / 100,
    Math.min(100, Math.ceil(100 * Math.max(...rates))) / 100,
  ];
}

/** The win rate and its interval against the games played, on a logarithmic scale. */
function Funnel({ trace, report }: { trace: Result['trace']; report: MatchReport }): JSX.Element {
  const points = trace.filter(({ games }) => games >= report.games * FIRST_SHARE);
  if (points.length < 2) return <div class="funnel" />;
  const { even, plannedGames } = report;
  const [bottom, top] = scaleOf(points, even);
  const isEvenShown = bottom < even && even < top;
  const x = (games: number): number =>
    (100 * Math.log(games / points[0].games)) / Math.log(plannedGames / points[0].games);
  const y = (rate: number): number => (100 * (top - rate)) / (top - bottom);
  const along = (key: 'value' | 'low' | 'high'): string[] => points.map((each) => `${x(each.games)},${y(each[key]!)}`);
  return (
    <div class="funnel" role="img" aria-label="The win rate's interval, narrowing as games are played">
      <div class="rates">
        <span>{percent(top)}</span>
        <span>{percent(bottom)}</span>
      </div>
      <div class="plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon points={[...along('high'), ...along('low').reverse()].join(' ')} />
          {isEvenShown && <line x1="0" x2="100" y1={y(even)} y2={y(even)} />}
          <polyline points={along('value').join(' ')} />
        </svg>
        {isEvenShown && (
          <span style={{ top: `${y(even)}%` }} data-above={report.winRate.value! < even}>
            even, {percent(even)}
          </span>
        )}
      </div>
      <div class="counts">
        <span>{grouped(points[0].games)}</span>
        <span>{grouped(plannedGames)} games</span>
      </div>
    </div>
  );
}

export function FigureText({ figure: { text, interval } }: { figure: Figure }): JSX.Element {
  return (
    <>
      {text} <small>{interval}</small>
    </>
  );
}

export function WinRate({ trace, report }: { trace: Result['trace']; report: MatchReport }): JSX.Element {
  const { text, interval } = report.winRate;
  return (
    <div class="win-rate">
      <p>
        <strong>{text}</strong>{' '}
        <span>
          won against {report.labels[1]}
          <br /> {interval ? `95% interval ${interval}` : 'too few games for an interval'}
        </span>
      </p>
      <Funnel {...{ trace, report }} />
    </div>
  );
}

export function MatchFigures({ report: { labels, rows } }: { report: MatchReport }): JSX.Element {
  return (
    <details>
      <summary>Scores, rounds and bonuses</summary>
      <table class="worth figures">
        <thead>
          <tr>
            <td />
            {labels.map((label) => (
              <th scope="col">{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, figures }) => (
            <tr>
              <th scope="row">{name}</th>
              {figures.map((figure) => (
                <td>
                  <FigureText figure={figure} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
