import type { JSX } from 'preact';
import type { Tale } from '../engine/story.js';
import type { Names } from './names.js';
import { endingWords, gainsOf, remarks } from './scoring.js';

interface Props {
  readonly story: Tale;
  readonly names: Names;
  /** Whether the pips left are known only in sum, and not seat by seat. */
  readonly isSummed?: boolean;
}

export function RoundSummary({ story, names, isSummed }: Props): JSX.Element {
  const { winner, round } = story;
  const { points, pipsLeft } = story.end!;
  return (
    <section class="panel summary" aria-label={`Round ${round}'s score`}>
      <h2>{winner === undefined ? `Round ${round} is over` : `${names.sides[winner]} won the game`}</h2>
      <p>{endingWords(story, names)}</p>
      {names.sides.map((name, side) => {
        const gains = gainsOf(story, side);
        return (
          gains.length > 0 && (
            <table data-side={side}>
              <thead>
                <tr>
                  <th>{name}</th>
                  <th>+{points[side]}</th>
                </tr>
              </thead>
              <tbody>
                {gains.map((gain) => (
                  <tr>
                    <td>{gain.reason}</td>
                    <td>{gain.points}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        );
      })}
      {remarks(story).map((remark) => (
        <p>{remark}</p>
      ))}
      {!isSummed && (
        <p class="aside">Pips left: {pipsLeft.map((pips, seat) => `${names.seats[seat]} ${pips}`).join(', ')}.</p>
      )}
    </section>
  );
}
