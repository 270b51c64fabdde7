import type { GameRecord } from 'capicu/game';
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { KeyList } from '../common/key-list.js';
import { usePace } from '../common/pace.js';
import { SaveRecord } from '../common/save-record.js';
import { useAnswer } from '../common/use-answer.js';
import { clerk } from '../engine/workers.js';
import { highestFirst, tileOfTurn } from '../table/moves.js';
import { namesOf } from '../table/names.js';
import { RoundSummary } from '../table/round-summary.js';
import { isRoundOver, Scoreboard, StoryTable, type Moment } from '../table/story-table.js';
import { TileButtons } from '../table/tile-buttons.js';
import { TurnLog, turnWords } from '../table/turn-log.js';
import { WorthTable } from '../table/worth.js';
import { Costliest } from './costliest.js';
import { Transport } from './transport.js';
import { useWorths, type Place, type Worths } from './use-worths.js';

/** The turn that is about to be made. Another seat's moves would give away its hand. */
function Choice({ story, made, names, worths, viewer }: Moment & { worths: Worths; viewer?: number }): JSX.Element {
  const turn = story.turns.at(made);
  if (!turn) return <p class="panel">The record stops here.</p>;
  const rows = worths.weighed.find((place) => place.round === story.round && place.made === made)?.rows;
  function verdict(): JSX.Element | string {
    if (viewer !== undefined && viewer !== turn!.seat) return 'Its moves are hidden with its tiles.';
    if (!tileOfTurn(turn!.text)) return `It must ${turn!.text}.`;
    if (!rows) return 'Weighing the moves…';
    return rows.length > 0 ? <WorthTable rows={rows} /> : 'There is only one move.';
  }
  return (
    <section class="panel choice" aria-label="The next turn">
      <h2>
        Turn {made + 1}: {names.seats[turn.seat]}
      </h2>
      {verdict()}
    </section>
  );
}

interface Props {
  readonly record: GameRecord;
  /** The seat whose view it opens in. Without one, all hands are open. */
  readonly seat?: number;
  /** The way back. */
  readonly children: ComponentChildren;
}

export function Review({ record, seat, children }: Props): JSX.Element {
  const [here, setHere] = useState<Place>({ round: 1, made: 0 });
  const [viewer, setViewer] = useState(seat);
  const [pause, paceControl] = usePace();
  const { latest: story, error } = useAnswer(() => clerk.call('story', record, here.round), [record, here.round]);
  const worths = useWorths(record, here);
  const verdict = useRef<HTMLDivElement>(null);
  if (!story) return <Alert text={error} />;

  const names = namesOf(story.rules, record.seats);
  // Until the next round's story comes, the one on the table stays whole.
  const made = story.round === here.round ? here.made : story.turns.length;
  const moment = { story, made, names };
  const near = viewer ?? 0;
  function jump(place: Place): void {
    setHere(place);
    // On a phone the list is far below the table.
    verdict.current!.scrollIntoView({ block: 'end' });
  }
  return (
    <div class="room">
      <Scoreboard {...moment} />
      <StoryTable {...moment} near={near} isOpen={() => viewer === undefined}>
        <p class="status" role="status">
          <span key={made}>
            {made > 0 ? `${turnWords(story.turns[made - 1], names)}.` : `Round ${story.round} is dealt.`}
          </span>
        </p>
        <TileButtons
          kind="hand"
          label={`Tiles of ${names.seats[near]}`}
          tiles={highestFirst(story.frames[made].hands[near])}
        />
        <Transport {...{ record, here, pause }} onMove={setHere} />
      </StoryTable>
      <div class="side">
        <div ref={verdict}>
          {isRoundOver(moment) ? <RoundSummary {...{ story, names }} /> : <Choice {...{ ...moment, worths, viewer }} />}
        </div>
        <div class="panel switches">
          <label class="field">
            <span>Round of game {record.game}</span>
            <select
              value={here.round}
              onChange={(event) => setHere({ round: Number(event.currentTarget.value), made: 0 })}
            >
              {record.rounds.map(({ points }, before) => (
                <option value={before + 1}>{`${before + 1}: ${points.join('–')}`}</option>
              ))}
            </select>
          </label>
          <label class="field">
            <span>Hands</span>
            <select
              value={viewer ?? ''}
              onChange={({ currentTarget: { value } }) => setViewer(value === '' ? undefined : Number(value))}
            >
              <option value="">All open</option>
              {names.seats.map((name, seat) => (
                <option value={seat}>As {name} saw</option>
              ))}
            </select>
          </label>
        </div>
        <KeyList keys={{ '← →': 'turn', '[ ]': 'round', P: 'auto-play' }} />
        <Costliest {...{ worths, names, viewer, here }} onJump={jump} />
        <TurnLog turns={story.turns.slice(0, made)} names={names} />
        <div class="panel row">
          {paceControl}
          <SaveRecord record={record} />
          {children}
        </div>
      </div>
    </div>
  );
}
