import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useListFocus } from '../common/keys.js';
import { moveWords } from '../table/moves.js';
import type { LineReport, WorthReport } from './engine/report.js';
import { Code } from './code.js';
import { FigureText } from './win-rate.js';

function Decides({ line: { changesMove, example, finding } }: { line: LineReport }): JSX.Element {
  if (finding === 'already 0') return <p>Its weight is 0, so there is nothing to take away.</p>;
  if (changesMove.value === null) return <p>Its moves are counted once all the games are played.</p>;
  const { hand, played, round, scores } = example?.position ?? {};
  const words = (moves: readonly string[]): string =>
    moves.map((move) => moveWords(move, [...example!.with, ...example!.without])).join(' or ');
  return (
    <p>
      It changes {changesMove.text} of the choices{changesMove.interval && ` (${changesMove.interval})`}.{' '}
      {example && (
        <>
          {round && `In round ${round}${scores ? `, at ${scores.replaceAll(',', ' to ')}` : ''}: `}
          {round ? 'holding' : 'Holding'} <Code text={hand!} />,{' '}
          {played ? (
            <>
              after <Code text={played} />
            </>
          ) : (
            'on the lead'
          )}
          , it plays <b>{words(example.with)}.</b> Without the line it plays <b>{words(example.without)}.</b>
        </>
      )}
    </p>
  );
}

/** The lines keep their order while the games are played, and are then ranked. */
export function WorthChart({ report, isRanked }: { report: WorthReport; isRanked: boolean }): JSX.Element {
  const lines = isRanked ? report.lines.toSorted((a, b) => b.adds.value! - a.adds.value!) : report.lines;
  const list = useRef<HTMLUListElement>(null);
  useListFocus(list);
  const reach = [0, ...lines.flatMap(({ adds }) => [adds.low ?? adds.value!, adds.high ?? adds.value!])];
  const [least, most] = [Math.min(...reach, -0.001), Math.max(...reach, 0.001)];
  const x = (change: number): string => `${1 + (98 * (change - least)) / (most - least)}%`;
  return (
    <>
      <p class="aside">
        The percentage points that each line adds to the win rate, with its interval. Open a line to see where it
        decides.
      </p>
      <ul class="lines" aria-label="Each line's worth" ref={list}>
        {lines.map((line) => {
          const { value, low, high } = line.adds;
          const width = `${(98 * Math.abs(value!)) / (most - least)}%`;
          return (
            <li key={line.name} data-finding={line.finding}>
              <details>
                <summary>
                  <span>
                    {line.name} <small>{line.finding}</small>
                  </span>{' '}
                  <svg aria-hidden="true">
                    <rect x={x(Math.min(0, value!))} y="20%" width={width} height="60%" rx="2" />
                    <line class="zero" x1={x(0)} x2={x(0)} y1="0" y2="100%" />
                    {low !== null && high !== null && <line x1={x(low)} x2={x(high)} y1="50%" y2="50%" />}
                  </svg>
                  <span>
                    <FigureText figure={line.adds} />
                  </span>
                </summary>
                <Decides line={line} />
              </details>
            </li>
          );
        })}
      </ul>
    </>
  );
}
