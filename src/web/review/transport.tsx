import type { GameRecord } from 'capicu/game';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useKeys } from '../common/keys.js';
import { handFocusTo } from '../common/presses.js';
import './transport.css';
import type { Place } from './use-worths.js';

interface Props {
  readonly record: GameRecord;
  readonly here: Place;
  /** Between turns when it plays itself, in ms. */
  readonly pause: number;
  onMove(place: Place): void;
}

const ICONS = {
  previousRound: 'M5 5h3v14H5zM20 5v14L9 12z',
  back: 'M15.5 4L17.5 6l-6 6 6 6-2 2-8-8z',
  play: 'M7 4l13 8-13 8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  forward: 'M8.5 4L6.5 6l6 6-6 6 2 2 8-8z',
  nextRound: 'M16 5h3v14h-3zM4 5v14l11-7z',
};

/** A round's score stays up for this many turns' time. */
const TURNS_AT_END = 4;

/** Steps through a record, by buttons, keys or the clock. */
export function Transport({ record, here, pause, onMove }: Props): JSX.Element {
  const [isPlaying, setPlaying] = useState(false);
  const { round, made } = here;
  const endOf = (round: number): Place => ({ round, made: record.rounds[round - 1].turns.length });
  const isAtEnd = made === endOf(round).made;
  const nextRound = round < record.rounds.length ? { round: round + 1, made: 0 } : undefined;
  const forward = isAtEnd ? nextRound : { round, made: made + 1 };
  const back = made > 0 ? { round, made: made - 1 } : round > 1 ? endOf(round - 1) : undefined;
  const start = made > 0 || round > 1 ? { round: made > 0 ? round : round - 1, made: 0 } : undefined;
  const end = isAtEnd ? nextRound : endOf(round);

  useEffect(() => {
    if (!isPlaying) return undefined;
    if (!forward) return setPlaying(false);
    const timer = setTimeout(() => onMove(forward), pause * (isAtEnd ? TURNS_AT_END : 1));
    return () => clearTimeout(timer);
  }, [isPlaying, here, pause]);

  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => handFocusTo(group.current!.querySelector('[title="Next turn"]')), []);

  const goTo = (place?: Place) => (): void => {
    setPlaying(false);
    if (place) onMove(place);
  };
  const toggle = (): void => {
    if (!forward) onMove({ round: 1, made: 0 });
    setPlaying(!isPlaying);
  };
  useKeys({ ArrowLeft: goTo(back), ArrowRight: goTo(forward), '[': goTo(start), ']': goTo(end), p: toggle });

  const button = (label: string, icon: string, onClick: () => void, isIdle = false): JSX.Element => (
    <button aria-label={label} title={label} aria-disabled={isIdle} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  return (
    <div class="transport" role="group" aria-label="Step through the game" ref={group} data-repeats>
      {button(made > 0 ? 'Start of round' : 'Previous round', ICONS.previousRound, goTo(start), !start)}
      {button('Previous turn', ICONS.back, goTo(back), !back)}
      {button(isPlaying ? 'Pause' : 'Auto-play', isPlaying ? ICONS.pause : ICONS.play, toggle)}
      {button('Next turn', ICONS.forward, goTo(forward), !forward)}
      {button(isAtEnd ? 'Next round' : 'End of round', ICONS.nextRound, goTo(end), !end)}
      <input
        type="range"
        aria-label="Turns made"
        max={endOf(round).made}
        value={made}
        onInput={(event) => goTo({ round, made: event.currentTarget.valueAsNumber })()}
      />
    </div>
  );
}
