import type { GameRecord, MoveRow } from 'capicu/game';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { freeAnalyst } from '../common/free-analyst.js';
import { messageOf } from '../common/words.js';
import { tileOfTurn } from '../table/moves.js';

/** Where a review stands: in `round`, from 1, with `made` of its turns on the table. */
export interface Place {
  readonly round: number;
  readonly made: number;
}

export interface Weighed extends Place {
  readonly seat: number;
  /** None if the move was forced. */
  readonly rows: readonly MoveRow[];
}

export interface Worths {
  readonly weighed: readonly Weighed[];
  /** How many turns there are to weigh. */
  readonly total: number;
  readonly error?: string;
}

/** Weighs every tile's turn in the background, beginning each time from `here`. */
export function useWorths(record: GameRecord, here: Place): Worths {
  const places = useMemo(
    () =>
      record.rounds.flatMap(({ turns }, before) =>
        turns.flatMap((text, made) => (tileOfTurn(text) ? [{ round: before + 1, made }] : [])),
      ),
    [record],
  );
  const [weighed, setWeighed] = useState<readonly Weighed[]>([]);
  const [error, setError] = useState<string>();
  const focus = useRef(here);
  focus.current = here;
  useEffect(() => {
    const left = [...places];
    const analyst = freeAnalyst();
    async function weighAll(): Promise<void> {
      while (left.length > 0) {
        const { round, made } = focus.current;
        const next = left.findIndex((place) => place.round > round || (place.round === round && place.made >= made));
        const [place] = left.splice(Math.max(0, next), 1);
        const worth = await analyst.call('weigh', record, place.round, place.made + 1);
        setWeighed((before) => [...before, { ...place, ...worth }]);
      }
    }
    weighAll().catch((error: unknown) => setError(messageOf(error)));
    return () => void left.splice(0);
  }, [places]);
  return { weighed, total: places.length, error };
}
