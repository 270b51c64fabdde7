import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { useListFocus } from '../common/keys.js';
import { moveWords } from '../table/moves.js';
import type { Names } from '../table/names.js';
import { Loss } from '../table/worth.js';
import type { Place, Worths } from './use-worths.js';

const LISTED = 5;

interface Props {
  readonly worths: Worths;
  readonly names: Names;
  /** The one seat whose moves may be shown, if hands are hidden. */
  readonly viewer?: number;
  readonly here: Place;
  onJump(place: Place): void;
}

export function Costliest({ worths: { weighed, total, error }, names, viewer, here, onJump }: Props): JSX.Element {
  const [side, setSide] = useState(-1);
  const list = useRef<HTMLOListElement>(null);
  useListFocus(list);
  const costly = weighed
    .filter(({ seat }) => (viewer === undefined ? side < 0 || names.sideOf(seat) === side : seat === viewer))
    .flatMap((choice) =>
      choice.rows
        .filter((row) => row.played && (row.win_chance_loss! || row.loss!) > 0)
        .map((row) => ({ ...choice, row })),
    )
    .sort(
      (a, b) =>
        b.row.win_chance_loss! - a.row.win_chance_loss! ||
        b.row.loss! - a.row.loss! ||
        a.round - b.round ||
        a.made - b.made,
    )
    .slice(0, LISTED);
  const isDone = weighed.length === total;
  return (
    <section class="panel" aria-label="Costliest moves" aria-busy={!isDone && !error}>
      <div class="row">
        <h2>Costliest moves</h2>
        {viewer === undefined && (
          <select
            aria-label="Whose moves"
            value={side}
            onChange={(event) => setSide(Number(event.currentTarget.value))}
          >
            <option value={-1}>Everyone</option>
            {names.sides.map((name, side) => (
              <option value={side}>{name}</option>
            ))}
          </select>
        )}
      </div>
      {!isDone && <progress aria-label="Turns weighed" value={weighed.length} max={total} />}
      <Alert text={error} />
      {isDone && costly.length === 0 && <p class="aside">No move fell short of the best.</p>}
      <ol class="costliest" ref={list}>
        {costly.map(({ round, made, seat, row }) => (
          <li key={`${round} ${made}`} data-side={names.sideOf(seat)}>
            <button aria-current={round === here.round && made === here.made} onClick={() => onJump({ round, made })}>
              <span>
                {names.seats[seat]}: {moveWords(row.move)}
                <small>
                  round {round}, turn {made + 1}
                </small>
              </span>
              <span>
                lost <Loss row={row} />
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
