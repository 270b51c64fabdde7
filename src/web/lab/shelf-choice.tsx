import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { shelved } from './shelf.js';
import { BLANK, FITTED, TRADITIONAL, type Starter } from './starters.js';

interface Props {
  readonly id: string;
  /** The name of the shipped playbook for the rules. */
  readonly fitted?: string;
  /** The field that names the open one. */
  readonly children: ComponentChildren;
  onOpen(id: string): void;
  onStart(starter: Starter): void;
}

/** Opens one of the user's playbooks, or starts another beside them. */
export function ShelfChoice({ id, fitted, children, onOpen, onStart }: Props): JSX.Element {
  const [isStarting, setStarting] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const buttons = (starters: readonly Starter[]): JSX.Element => (
    <div class="buttons">
      {starters.map((starter) => (
        <button
          key={starter.name}
          onClick={() => {
            setStarting(false);
            opener.current!.focus();
            onStart(starter);
          }}
        >
          {starter.name} {starter.name === fitted && <mark>for these rules</mark>}
        </button>
      ))}
    </div>
  );
  return (
    <>
      <div class="fields shelf">
        <label class="field">
          <span>Open</span>
          <select value={id} onChange={(event) => onOpen(event.currentTarget.value)}>
            {shelved().map((each) => (
              <option value={each.id}>{each.work.name}</option>
            ))}
          </select>
        </label>
        {children}
        <button ref={opener} aria-expanded={isStarting} onClick={() => setStarting(!isStarting)}>
          New
        </button>
      </div>
      {isStarting && (
        <div class="starters" role="group" aria-label="Start from">
          <p class="aside">From nothing, or from traditional advice with guessed weights:</p>
          {buttons([BLANK, ...TRADITIONAL])}
          <p class="aside">From the playbook that capicu fitted for a kind of game:</p>
          {buttons(FITTED.toSorted((a, b) => +(b.name === fitted) - +(a.name === fitted)))}
        </div>
      )}
    </>
  );
}
