import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import type { Catalog } from '../engine/catalog.js';
import { players } from '../engine/workers.js';
import { SeatChoice } from '../setup/seat-choice.js';
import type { LiveGame } from './use-game.js';

/** After this many ms, a bot that is still thinking can be stopped. */
const PATIENCE = 4000;

/** A bot that fails or never answers, and the ways to go on. */
export function Trouble({ game, catalog }: { game: LiveGame; catalog: Catalog }): JSX.Element {
  const { sitting, story, waiting, fault, warnings, retry } = game;
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = waiting ? setTimeout(() => setSlow(true), PATIENCE) : undefined;
    return () => clearTimeout(timer);
  }, [waiting, story]);
  const seat = story?.next?.seat;
  const bot = seat === undefined ? null : sitting.entrants[seat];
  return (
    <>
      {isSlow && bot && (
        <Alert text={`${bot.label} is still thinking.`}>
          <button onClick={() => players.stop(`${bot.label}, in seat ${seat}, was stopped.`)}>Stop it</button>
        </Alert>
      )}
      <Alert text={fault}>
        <div class="row">
          {bot && <SeatChoice label="Give the seat to" catalog={catalog} entrant={bot} onChange={retry} />}
          {story && <button onClick={() => retry()}>{bot ? 'Try again' : 'Go on'}</button>}
        </div>
      </Alert>
      {warnings.map((warning) => (
        <p class="panel aside" role="note">
          {warning}
        </p>
      ))}
    </>
  );
}
