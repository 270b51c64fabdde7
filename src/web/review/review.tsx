import type { GameRecord } from 'capicu/game';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { KeyList } from '../common/key-list.js';
import { usePace } from '../common/pace.js';
import { SaveRecord } from '../common/save-record.js';
import { useAnswer } from '../common/use-answer.js';
import { clerk } from '../engine/workers.js';
import { BonusList } from '../table/bonus-list.js';
import { highestFirst, tileOfTurn } from '../table/moves.js';
import { namesOf } from '../table/names.js';
import { RoundSummary } from '../table/round-summary.js';
import { Scoreboard } from '../table/scoreboard.js';
import { resultWords } from '../table/scoring.js';
import { isRoundOver, scoresAt, StoryTable, type Moment } from '../table/story-table.js';
import { TileButtons } from '../table/tile-buttons.js';
import { TurnLog, turnWords } from '../table/turn-log.js';
import { WorthTable } from '../table/worth.js';
import { Costliest } from './costliest.js';
import { Transport } from './transport.js';
import { useBookmark } from './use-bookmark.js';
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

function statusOf(moment: Moment): string {
  const { story, made, names } = moment;
  if (isRoundOver(moment)) return resultWords(story, names);
  return made > 0 ? `${turnWords(story.turns[made - 1], names)}.` : `Round ${story.round} is dealt.`;
}

interface Props {
  readonly record: GameRecord;
  /** The seat whose view it opens in. Without one, all hands are open. */
  readonly seat?: number;
  /** The way back. */
  readonly children: ComponentChildren;
}

export function Review({ record, seat, children }: Props): JSX.Element {
  const [{ here, viewer }, mark] = useBookmark(record, seat);
  const setHere = (here: Place): void => mark({ here });
  const [pause, paceControl] = usePace();
  const { latest: story, error } = useAnswer(() => clerk.call('story', record, here.round), [record, here.round]);
  const worths = useWorths(record, here);
  const verdict = useRef<HTMLDivElement>(null);
  const shown = useRef(here.made);
  if (!story) return <Alert text={error} />;

  const names = namesOf(story.rules, record.seats);
  // Until the next round's story comes, the one on the table stays as it is.
  if (story.round === here.round) shown.current = here.made;
  const made = shown.current;
  const moment = { story, made, names };
  const near = viewer ?? 0;
  function jump(place: Place): void {
    setHere(place);
    // On a phone the list is far below the table.
    verdict.current!.scrollIntoView({ block: 'end' });
  }
  return (
    <div class="room">
      <Scoreboard {...scoresAt(moment)} />
      <StoryTable {...moment} near={near} isOpen={viewer === undefined}>
        <p class="status" role="status">
          <span key={made}>{statusOf(moment)} </span>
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
              onChange={({ currentTarget: { value } }) => mark({ viewer: value === '' ? undefined : Number(value) })}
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
        <BonusList rules={story.rules} />
        <div class="panel row">
          {paceControl}
          <SaveRecord record={record} />
          {children}
        </div>
      </div>
    </div>
  );
}
