import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useKeptFocus } from '../common/keys.js';
import { resultWords } from '../table/scoring.js';
import { PipsForm } from './pips-form.js';
import { FIRST_ROUND, situationAfter } from './situation.js';
import type { RealRound } from './use-round.js';
import type { Sheet } from './use-sheet.js';

/** Scores a finished round, and leads to the next. */
export function EndPad({ round, sheet }: { round: RealRound; sheet: Sheet }): JSX.Element {
  const { rules, standing, names, tally, needsPips } = round;
  const pad = useRef<HTMLDivElement>(null);
  useKeptFocus(pad);
  const isWon = tally?.winner !== undefined;
  return (
    <>
      <p class="status" role="status">
        {tally?.end ? resultWords(tally, names) : `The round is over.${needsPips ? ' How many pips are left?' : ''}`}
      </p>
      <div class="controls entry" ref={pad} tabIndex={-1}>
        <div class="picks">
          {needsPips && <PipsForm {...{ rules, standing, names }} onCount={(pips) => sheet.note({ pips })} />}
        </div>
        <div class="actions">
          {tally?.end && (
            <button
              class="primary"
              onClick={() => sheet.turnTo(isWon ? FIRST_ROUND : situationAfter(sheet.situation, tally))}
            >
              {isWon ? 'New game' : 'Next round'}
            </button>
          )}
        </div>
      </div>
    </>
  );
}
