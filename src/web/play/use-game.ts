import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../common/words.js';
import type { Catalog, Entrant } from '../engine/catalog.js';
import type { Sitting } from '../engine/games.js';
import type { Story } from '../engine/story.js';
import { clerk, players } from '../engine/workers.js';
import { saveGame, type SavedGame } from './saved-games.js';

/** The game runs ahead of the table: the round that is shown has `made` of its turns on it. */
interface State {
  readonly sitting: Sitting;
  readonly story?: Story;
  readonly made: number;
  /** Whether a worker has yet to answer. */
  readonly waiting: boolean;
  readonly fault?: string;
  readonly warnings: readonly string[];
}

export interface LiveGame extends State {
  /** Whether the table has caught up with the game, and a person is to move. */
  readonly awaitsPerson: boolean;
  play(move: string): void;
  nextRound(): void;
  /** Goes on after a fault, with `entrant` in the seat to move if one is given. */
  retry(entrant?: Entrant | null): void;
}

/** With nobody at the table to deal the next round, its score stays up for this many turns' time. */
const TURNS_BETWEEN_ROUNDS = 5;

/** Plays the bots' turns, shows each turn `pause` ms after the last, and saves the game as it goes. */
export function useGame(id: string, saved: SavedGame, { guests }: Catalog, pause: number): LiveGame {
  const { shown, ...first } = saved;
  const [state, setState] = useState<State>({ sitting: first, made: 0, waiting: true, warnings: [] });
  const { sitting, story, made, waiting, fault } = state;
  const change = (changes: Partial<State>): void => setState((now) => ({ ...now, ...changes }));

  function waitFor(work: Promise<Partial<State>>): void {
    change({ waiting: true });
    work.then(
      (changes) => change({ ...changes, waiting: false }),
      (error: unknown) => change({ fault: messageOf(error), waiting: false }),
    );
  }

  async function stepped(move?: string): Promise<Partial<State>> {
    const { record, fault, warnings } = await players.call('step', sitting, { guests, base: document.baseURI }, move);
    const refusal = saveGame(id, { ...sitting, record, shown: story!.round });
    const told = await clerk.call('story', record, story!.round);
    return {
      ...{ sitting: { ...sitting, record }, story: told, fault },
      // A person's own tile goes down at once.
      made: move === undefined ? made : Math.min(made + 1, told.turns.length),
      warnings: refusal ? [refusal, ...warnings] : warnings,
    };
  }

  function show(round: number, madeOf: (story: Story) => number): void {
    waitFor(clerk.call('story', sitting.record, round).then((story) => ({ story, made: madeOf(story) })));
  }
  function nextRound(): void {
    saveGame(id, sitting);
    show(story!.round + 1, () => 0);
  }

  useEffect(() => {
    show(shown ?? sitting.record.rounds.length, ({ turns }) => turns.length);
    return () => players.stop('The game was left.');
  }, []);

  const isCaughtUp = !waiting && made === story?.turns.length;
  const mover = story?.next && sitting.entrants[story.next.seat];
  useEffect(() => {
    if (!story || waiting) return undefined;
    const dealsItself = story.end && story.winner === undefined && !fault && !sitting.entrants.includes(null);
    if (isCaughtUp && mover && !fault) waitFor(stepped());
    if (isCaughtUp && !dealsItself) return undefined;
    const timer = isCaughtUp
      ? setTimeout(nextRound, TURNS_BETWEEN_ROUNDS * pause)
      : setTimeout(() => change({ made: pause === 0 ? story.turns.length : made + 1 }), pause);
    return () => clearTimeout(timer);
  }, [state, pause]);

  function retry(entrant?: Entrant | null): void {
    if (entrant === undefined) return change({ fault: undefined });
    const { seat } = story!.next!;
    const { record, entrants } = sitting;
    const seats = record.seats!.with(seat, `${record.seats![seat]}, then ${entrant?.label ?? 'a person'}`);
    const reseated = { record: { ...record, seats }, entrants: entrants.with(seat, entrant) };
    saveGame(id, reseated);
    change({ sitting: reseated, fault: undefined, warnings: [] });
  }

  const awaitsPerson = isCaughtUp && mover === null;
  return { ...state, awaitsPerson, nextRound, retry, play: (move) => waitFor(stepped(move)) };
}
