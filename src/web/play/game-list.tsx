import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useListFocus } from '../common/keys.js';
import { namesOf } from '../table/names.js';
import { deleteGame, savedGame, savedGameIds } from './saved-games.js';

function Entry({ id }: { id: string }): JSX.Element {
  const saved = savedGame(id);
  if (typeof saved === 'string') return <span>{saved}</span>;
  const { rules, seats, scores, winner, rounds, seed } = saved.record;
  const { sides } = namesOf(rules, seats);
  return (
    <a href={`#/${winner === null ? 'game' : 'review'}/${id}`}>
      <b>{winner === null ? `Continue round ${saved.shown ?? rounds.length}` : `Review: ${sides[winner]} won`}</b>
      <span>{sides.map((name, side) => `${name} ${scores[side]}`).join(', ')}</span>
      <small>
        {rules.preset}, seed {seed}
      </small>
    </a>
  );
}

export function GameList(): JSX.Element | null {
  const [ids, setIds] = useState(savedGameIds);
  const list = useRef<HTMLUListElement>(null);
  useListFocus(list);
  const remove = (id: string): void => {
    if (!confirm('Delete this game? That cannot be undone.')) return;
    deleteGame(id);
    setIds(savedGameIds());
  };
  if (ids.length === 0) return null;
  return (
    <section class="panel">
      <h2>Your games</h2>
      <ul class="games" ref={list}>
        {ids.map((id) => (
          <li key={id}>
            <Entry id={id} />
            <button class="quiet" onClick={() => remove(id)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
