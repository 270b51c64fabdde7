import type { JSX } from 'preact';
import { FACT_FAMILIES, NUMBER_HELP } from './vocabulary.js';

const EXAMPLES = [
  ['doubles = 100 if double', 'A name, a weight, and when it counts.'],
  ['heavy = 10 times pips', 'The weight, times an amount.'],
  ['spare = -80 if cover_held == 0 and not double', 'A weight below 0 warns against a move.'],
  ['hit = 100 for each end if end_next_lacks', 'Once for each number that is left open.'],
  ['base heuristic', 'Adds your lines to those of a bot.'],
];

function Terms({ terms }: { terms: readonly (readonly (string | undefined)[])[] }): JSX.Element {
  return (
    <dl>
      {terms.map(([term, help]) => (
        <div>
          <dt>{term}</dt>
          <dd>{help}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Guide(): JSX.Element {
  return (
    <details class="guide">
      <summary>How to write a line</summary>
      <p>Each legal move scores the sum of the lines that apply to it, and the highest is played.</p>
      <Terms terms={EXAMPLES} />
      <p>
        Facts are offered as you type. In their names, SEAT is <code>own</code>, <code>next</code>, <code>partner</code>{' '}
        or <code>prev</code>, and NUMBER is one of these:
      </p>
      <Terms terms={Object.entries(NUMBER_HELP)} />
      <p>Held tiles are your own, without the one being laid. Unseen tiles are in neither your hand nor the layout.</p>
      <Terms terms={FACT_FAMILIES.map(({ name, help }) => [name, help])} />
    </details>
  );
}
