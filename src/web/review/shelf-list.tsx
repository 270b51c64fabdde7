import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { counted, grouped } from '../common/words.js';
import type { Listing, Shelf } from '../engine/library.js';

const PAGE_SIZE = 25;

/** Which of a file's games are listed. */
export interface Sieve {
  /** A label, or nothing for every game. */
  readonly loser: string;
  /** The lowest game number, as typed. */
  readonly from: string;
  readonly page: number;
}

export const EVERY_GAME: Sieve = { loser: '', from: '', page: 0 };

/** A picked file's mark is in the address, so that no other file's game opens there. */
export function addressOf({ mark }: Shelf, index: number): string {
  return `watch/${index}${mark && `-${mark}`}`;
}

/** By side, the labels in its seats. */
function sidesOf({ seats, scores }: Listing): string[][] {
  return scores.map((_, side) => [...new Set(seats.filter((_, seat) => seat % scores.length === side))]);
}

function wasLostBy(label: string, game: Listing): boolean {
  return game.winner !== undefined && game.seats.includes(label) && !sidesOf(game)[game.winner]?.includes(label);
}

interface Props {
  readonly shelf: Shelf;
  readonly sieve: Sieve;
  /** The game that the reader has come back from. */
  readonly lastRead?: Listing;
  onChange(sieve: Sieve): void;
}

export function ShelfList({ shelf, sieve, lastRead, onChange }: Props): JSX.Element {
  const { name, games } = shelf;
  const { loser, from, page } = sieve;
  const labels = useMemo(() => [...new Set(games.flatMap(({ seats }) => seats))], [games]);
  const listed = useMemo(
    () => [...games.entries()].filter(([, game]) => game.game >= Number(from) && (!loser || wasLostBy(loser, game))),
    [games, loser, from],
  );
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const turnTo = (page: number): void => void (page >= 0 && page < pages && onChange({ ...sieve, page }));
  const lastLink = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => lastLink.current?.focus(), []);
  return (
    <section class="panel">
      <h2>
        {name}: {counted(games.length, 'game')}
      </h2>
      <div class="switches">
        <label class="field">
          <span>Show</span>
          <select value={loser} onChange={(event) => onChange({ from, loser: event.currentTarget.value, page: 0 })}>
            <option value="">Every game</option>
            {labels.map((label) => (
              <option value={label}>Lost by {label}</option>
            ))}
          </select>
        </label>
        <label class="field">
          <span>From game</span>
          <input
            type="number"
            min={0}
            value={from}
            onInput={(event) => onChange({ loser, from: event.currentTarget.value, page: 0 })}
          />
        </label>
      </div>
      <Alert
        text={
          /\.\d{3}/.test(from)
            ? `Write ${from.replace('.', '')} or ${Number(from)}: ${from} may mean either.`
            : undefined
        }
      />
      <ul class="games">
        {listed.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(([index, game]) => (
          <li key={index}>
            <a href={`#/${addressOf(shelf, index)}`} ref={game === lastRead ? lastLink : undefined}>
              <b>Game {game.game}</b>
              <span>
                {sidesOf(game).map((labels, side) => (
                  <span class={side === game.winner ? 'result won' : 'result'}>
                    {labels.join(' & ') || `Side ${side}`} {game.scores[side]}{' '}
                  </span>
                ))}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <div class="row pager">
        <button data-repeats aria-disabled={page === 0} onClick={() => turnTo(page - 1)}>
          Earlier
        </button>
        <span role="status">
          {listed.length > 0 ? `Page ${grouped(page + 1)} of ${grouped(pages)}` : 'No such game'}
        </span>
        <button data-repeats aria-disabled={page + 1 >= pages} onClick={() => turnTo(page + 1)}>
          Later
        </button>
      </div>
    </section>
  );
}
