import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Turn } from '../engine/story.js';
import { moveWords, tileOfTurn } from './moves.js';
import type { Names } from './names.js';

type Told = Omit<Turn, 'points'> & Partial<Turn>;

/** In the past tense, which suits "You" as it does a bot. */
export function turnWords({ seat, text, points = [] }: Told, names: Names): string {
  const deed = tileOfTurn(text) ? `played ${moveWords(text)}` : text === 'draw' ? 'drew' : 'passed';
  const gains = points.map(({ side, points, label }) => {
    return `+${points} ${label}${side === names.sideOf(seat) ? '' : ` for ${names.sides[side]}`}`;
  });
  return `${names.seats[seat]} ${deed}${gains.length > 0 ? ` (${gains.join(', ')})` : ''}`;
}

interface SkippedProps {
  readonly turns: readonly Told[];
  readonly made: number;
  /** The turn from which the status line takes over. */
  readonly told: number;
  readonly names: Names;
}

/** For screen readers, the turns that reached the table with no line of their own, as at the Instant pace. */
export function SkippedTurns({ turns, made, told, names }: SkippedProps): JSX.Element {
  const heard = useRef(made);
  const [words, setWords] = useState<string[]>([]);
  useLayoutEffect(() => {
    setWords(turns.slice(heard.current, Math.max(0, told)).map((turn) => `${turnWords(turn, names)}.`));
    heard.current = made;
  }, [made]);
  return (
    <p class="spoken" aria-live="polite">
      {words.join(' ')}
    </p>
  );
}

export function TurnLog({ turns, names }: { turns: readonly Told[]; names: Names }): JSX.Element | null {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [turns.length]);
  if (turns.length === 0) return null;
  return (
    <section class="panel">
      <h2>Turns</h2>
      <ol class="log" ref={list} tabIndex={0} aria-label="Turns">
        {turns.map((turn) => (
          <li data-side={names.sideOf(turn.seat)}>{turnWords(turn, names)}</li>
        ))}
      </ol>
    </section>
  );
}
