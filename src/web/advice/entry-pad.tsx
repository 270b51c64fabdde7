import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useKeptFocus } from '../common/keys.js';
import { highestFirst, placesOf, tileOfTurn } from '../table/moves.js';
import { liftedWords, type Placing } from '../table/placing.js';
import { TileButtons } from '../table/tile-buttons.js';
import { bestWords } from '../table/worth.js';
import type { Note } from './notes.js';
import type { RealRound } from './use-round.js';

interface Props {
  readonly round: RealRound;
  readonly placing: Placing;
  /** Whether the player has drawn, and has yet to say what. */
  readonly isDrawing: boolean;
  onDraw(): void;
  onNote(note: Note): void;
}

function counselOf({ advice, fault, isHeldUp }: RealRound): string {
  if (advice) return bestWords(advice);
  if (isHeldUp) return 'Your turn. For advice, mend the field marked under “As this round began”.';
  return fault ? 'Your turn.' : 'Weighing your moves…';
}

/** Takes the next turn at a real table, whoever's it is. */
export function EntryPad({ round, placing, isDrawing, onDraw, onNote }: Props): JSX.Element {
  const { rules, standing, names, layout, advice } = round;
  const { hand, unseen, toMove, isOpened, canDraw } = standing;
  const pad = useRef<HTMLDivElement>(null);
  useKeptFocus(pad, layout !== undefined);

  const fitting = (tiles: readonly string[]): string[] =>
    layout ? tiles.filter((tile) => placesOf(tile, layout).length > 0) : [];
  const isLive = toMove !== undefined;
  const isOwn = isLive && toMove === 0 && !isDrawing;
  const offered = isDrawing ? unseen : isLive && toMove !== 0 ? fitting(unseen) : [];
  const mayIdle =
    isLive &&
    !isDrawing &&
    layout &&
    (isOpened ? toMove !== 0 || fitting(hand).length === 0 : canDraw && rules['no-double'] === 'draw');

  function prompt(): string {
    if (toMove === undefined) return 'Who goes first?';
    if (isDrawing) return 'Which tile did you draw?';
    if (placing.lifted) return liftedWords(placing.lifted, advice && bestWords(advice));
    const last = standing.turns.at(-1);
    const drawer = !isOpened && last && last.seat !== 0 && last.seat !== toMove && names.seats[last.seat];
    const ifDouble = drawer ? ` If ${drawer} drew a double, tap that name.` : '';
    return (toMove === 0 ? counselOf(round) : `What did ${names.seats[toMove]} play?`) + ifDouble;
  }
  function idle(): void {
    if (canDraw && toMove === 0) onDraw();
    else onNote({ seat: toMove!, text: canDraw ? 'draw' : 'pass' });
  }

  return (
    <>
      <p class="status" role="status">
        {prompt()}
      </p>
      <div class="controls entry" ref={pad} tabIndex={-1}>
        <div class="picks">
          {!isOpened && !isDrawing && (
            <div class="actions" role="group" aria-label="Whose turn it is">
              {names.seats.map((name, first) => (
                <button aria-pressed={first === toMove} onClick={() => onNote({ first })}>
                  {name}
                </button>
              ))}
            </div>
          )}
          {offered.length > 0 && (
            <TileButtons
              kind="tray"
              label={isDrawing ? 'The tile that you drew' : `The tile that ${names.seats[toMove!]} played`}
              tiles={offered}
              usable={offered}
              pressed={[placing.lifted]}
              onPick={isDrawing ? (drew) => onNote({ seat: 0, text: 'draw', drew }) : placing.pick}
            />
          )}
          <TileButtons
            kind="hand"
            label="Your tiles"
            tiles={highestFirst(hand)}
            usable={isOwn ? fitting(hand) : undefined}
            pressed={[placing.lifted]}
            suggested={advice && tileOfTurn(advice.best)}
            onPick={placing.pick}
          />
        </div>
        <div class="actions">{mayIdle && <button onClick={idle}>{canDraw ? 'Draw' : 'Pass'}</button>}</div>
      </div>
    </>
  );
}
