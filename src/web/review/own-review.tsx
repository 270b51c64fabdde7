import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { savedGame } from '../play/saved-games.js';
import { Review } from './review.js';

export function OwnReview({ id }: { id: string }): JSX.Element {
  const saved = useMemo(() => savedGame(id), [id]);
  if (typeof saved === 'string') return <Alert text={saved} />;
  const seat = saved.entrants.indexOf(null);
  return (
    <Review record={saved.record} seat={seat < 0 ? undefined : seat}>
      <a class="button" href="#/">
        Your games
      </a>
    </Review>
  );
}
