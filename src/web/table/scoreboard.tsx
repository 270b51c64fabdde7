import type { Rules } from 'capicu/game';
import type { JSX } from 'preact';
import type { Names } from './names.js';

export interface Scores {
  readonly rules: Rules;
  readonly round: number;
  /** The round bonus at stake. */
  readonly bonus: number;
  /** By side. */
  readonly scores: readonly number[];
  readonly names: Names;
}

export function Scoreboard({ rules, round, bonus, scores, names }: Scores): JSX.Element {
  return (
    <section class="scoreboard" aria-label="Scores">
      <p>
        <b>Round {round}</b> {rules.preset} to {rules.target}
        {bonus > 0 && `, round bonus ${bonus}`}
      </p>
      <dl>
        {names.sides.map((name, side) => (
          <div data-side={side}>
            <dt title={name}>{name}</dt>
            <dd>{scores[side]}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
