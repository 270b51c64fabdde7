import type { Rules, ShownLayout } from 'capicu/game';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useKeptFocus, useKeys } from '../common/keys.js';
import { highestFirst, placesOf } from '../table/moves.js';
import type { Names } from '../table/names.js';
import type { Placing } from '../table/placing.js';
import { TileButtons } from '../table/tile-buttons.js';
import type { Note, Standing } from './notes.js';

interface Props {
  readonly rules: Rules;
  readonly standing: Standing;
  readonly names: Names;
  /** Missing until it has caught up with the turns. */
  readonly layout?: ShownLayout;
  readonly placing: Placing;
  /** What to tell the player on their own turn. */
  readonly counsel: string;
  readonly suggested?: string;
  onNote(note: Note): void;
  onUndo(): void;
  onNextRound(): void;
}

/** Takes the next turn at a real table, whoever's it is. */
export function EntryPad(props: Props): JSX.Element {
  const { rules, standing, names, layout, placing, counsel, suggested, onNote, onUndo, onNextRound } = props;
  const { hand, unseen, toMove, isOpened, isOver, canDraw } = standing;
  const [drawingAt, setDrawingAt] = useState<Standing>();
  const isDrawing = drawingAt === standing;
  const undo = isDrawing ? () => setDrawingAt(undefined) : onUndo;
  const pad = useRef<HTMLDivElement>(null);
  useKeptFocus(pad, layout !== undefined);
  useKeys({ u: undo, Escape: isDrawing ? undo : undefined });

  const fitting = (tiles: readonly string[]): string[] =>
    layout ? tiles.filter((tile) => placesOf(tile, layout).length > 0) : [];
  const isLive = toMove !== undefined && !isOver;
  const isOwn = isLive && toMove === 0 && !isDrawing;
  const offered = isDrawing ? unseen : isLive && toMove !== 0 ? fitting(unseen) : [];
  const mayIdle =
    isLive &&
    !isDrawing &&
    layout &&
    (isOpened ? toMove !== 0 || fitting(hand).length === 0 : canDraw && rules['no-double'] === 'draw');

  function prompt(): string {
    if (isOver) return 'The round is over.';
    if (toMove === undefined) return 'Who goes first?';
    if (isDrawing) return 'Which tile did you draw?';
    if (placing.lifted) return `Choose an end for ${placing.lifted}.`;
    const last = standing.turns.at(-1);
    const drawer = !isOpened && last && last.seat !== 0 && last.seat !== toMove && names.seats[last.seat];
    const ifDouble = drawer ? ` If ${drawer} drew a double, tap that name.` : '';
    return (toMove === 0 ? counsel : `What did ${names.seats[toMove]} play?`) + ifDouble;
  }
  function idle(): void {
    if (canDraw && toMove === 0) setDrawingAt(standing);
    else onNote({ seat: toMove!, text: canDraw ? 'draw' : 'pass' });
  }

  return (
    <>
      <p class="status" role="status">
        {prompt()}
      </p>
      <div class="controls" ref={pad} tabIndex={-1}>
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
            suggested={suggested}
            onPick={placing.pick}
          />
        </div>
        <div class="actions">
          {mayIdle && <button onClick={idle}>{canDraw ? 'Draw' : 'Pass'}</button>}
          {isOver && (
            <button class="primary" onClick={onNextRound}>
              Next round
            </button>
          )}
          <button aria-keyshortcuts="u" onClick={undo}>
            Undo
          </button>
        </div>
      </div>
    </>
  );
}
