import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { freeAnalyst } from '../common/free-analyst.js';
import { KeyList, TILE_KEYS } from '../common/key-list.js';
import { useKeptFocus, useKeys } from '../common/keys.js';
import { usePace } from '../common/pace.js';
import { SaveRecord } from '../common/save-record.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';
import type { Story } from '../engine/story.js';
import { BonusList } from '../table/bonus-list.js';
import { highestFirst, tileOfTurn } from '../table/moves.js';
import { namesOf } from '../table/names.js';
import { liftedWords, usePlacing } from '../table/placing.js';
import { RoundSummary } from '../table/round-summary.js';
import { Scoreboard } from '../table/scoreboard.js';
import { resultWords } from '../table/scoring.js';
import { isRoundOver, scoresAt, seatToMove, StoryTable } from '../table/story-table.js';
import { TileButtons } from '../table/tile-buttons.js';
import { SkippedTurns, TurnLog, turnWords } from '../table/turn-log.js';
import { AdvicePanel, bestWords } from '../table/worth.js';
import { savedGame, useGameChange, type SavedGame } from './saved-games.js';
import { Trouble } from './trouble.js';
import { useGame } from './use-game.js';

function Playing({ id, saved, catalog }: { id: string; saved: SavedGame; catalog: Catalog }): JSX.Element {
  const [pause, paceControl] = usePace();
  const game = useGame(id, saved, catalog, pause);
  const { sitting, story, made, awaitsPerson } = game;
  // Each of these holds for one turn, which its story stands for.
  const [hinted, setHinted] = useState<Story>();
  const [uncovered, setUncovered] = useState<Story>();
  const people = sitting.entrants.flatMap((entrant, seat) => (entrant ? [] : [seat]));
  // People who share a screen see their tiles only on their own turn, and when they ask.
  const isCovered = people.length > 1 && !(awaitsPerson && uncovered === story);
  const canMove = awaitsPerson && !isCovered;
  const wantsHint = canMove && hinted === story;
  const hint = useAnswer(
    () => (wantsHint ? freeAnalyst().call('advise', sitting.record) : undefined),
    [wantsHint, story],
  );
  const placing = usePlacing(canMove ? story!.layout : undefined, game.play);
  const controls = useRef<HTMLDivElement>(null);
  useKeptFocus(
    controls,
    canMove || (story?.end !== undefined && made === story.turns.length) || (awaitsPerson && isCovered),
  );
  useKeys({ h: canMove ? () => setHinted(story) : undefined });
  if (!story) return <Trouble {...{ game, catalog }} />;

  const names = namesOf(story.rules, sitting.record.seats);
  const moment = { story, made, names };
  const [mover, isOver] = [seatToMove(moment), isRoundOver(moment)];
  const near = awaitsPerson ? mover! : (people[0] ?? 0);
  const lastTurn = made > 0 ? `${turnWords(story.turns[made - 1], names)}.` : '';

  function prompt(): string {
    if (isOver) return resultWords(story!, names);
    if (placing.lifted) return liftedWords(placing.lifted, hint.value && bestWords(hint.value));
    if (wantsHint) return hint.value ? bestWords(hint.value) : 'Weighing the moves…';
    return `${lastTurn} ${awaitsPerson ? (people.length > 1 ? `${names.seats[mover!]} to move.` : 'Your turn.') : ''}`;
  }

  return (
    <div
      class="room"
      data-thinking={game.waiting && made === story.turns.length && !isOver && sitting.entrants[mover!] !== null}
    >
      <Scoreboard {...scoresAt(moment)} />
      <StoryTable {...{ ...moment, near, placing }} isOpen={people.length === 0 || isOver}>
        <SkippedTurns key={story.round} turns={story.turns} told={isOver ? made : made - 1} {...{ made, names }} />
        <p class="status" role="status">
          {/* A new node is read out, though one draw's words are the same as the last's. */}
          <span key={made}>{prompt()}</span>
        </p>
        <div class="controls" ref={controls} tabIndex={-1}>
          <div class="picks">
            <TileButtons
              kind="hand"
              label={people.length === 1 ? 'Your tiles' : `Tiles of ${names.seats[near]}`}
              tiles={isCovered && !isOver ? [] : highestFirst(story.frames[made].hands[near])}
              usable={canMove ? story.next!.moves.map((move) => tileOfTurn(move)!) : undefined}
              pressed={[placing.lifted]}
              suggested={hint.value && tileOfTurn(hint.value.best)}
              onPick={placing.pick}
            />
          </div>
          <div class="actions">
            {awaitsPerson && isCovered && (
              <button class="primary" onClick={() => setUncovered(story)}>
                Show my tiles
              </button>
            )}
            {isOver && story.winner === undefined && (
              <button class="primary" disabled={game.waiting} onClick={game.nextRound}>
                Next round
              </button>
            )}
            {isOver && story.winner !== undefined && (
              <>
                <a class="button primary" href={`#/review/${id}`}>
                  Review the game
                </a>
                <a class="button" href="#/">
                  New game
                </a>
              </>
            )}
            {!isOver && people.length > 0 && !(awaitsPerson && isCovered) && (
              <button disabled={!canMove} aria-keyshortcuts="h" onClick={() => setHinted(story)}>
                Hint
              </button>
            )}
          </div>
        </div>
      </StoryTable>
      <div class="urgent">
        <Trouble {...{ game, catalog }} />
        <Alert text={hint.error} />
      </div>
      <div class="side">
        {isOver && <RoundSummary {...{ story, names }} />}
        {hint.value && <AdvicePanel advice={hint.value} names={names} seat={near} />}
        <TurnLog turns={story.turns.slice(0, made)} names={names} />
        <BonusList rules={story.rules} />
        <div class="panel row">
          {paceControl}
          <SaveRecord record={sitting.record} />
        </div>
        {people.length > 0 && <KeyList keys={{ ...TILE_KEYS, H: 'hint' }} />}
      </div>
    </div>
  );
}

export function GameScreen({ id, catalog }: { id: string; catalog: Catalog }): JSX.Element {
  const [saved, setSaved] = useState<SavedGame | string | undefined>(() => savedGame(id));
  // Two tabs that both played on would write over each other's turns.
  useGameChange(id, () => setSaved(undefined));
  if (saved === undefined) {
    return (
      <Alert text="This game has changed in another tab.">
        <button onClick={() => setSaved(savedGame(id))}>Continue here</button>
      </Alert>
    );
  }
  return typeof saved === 'string' ? <Alert text={saved} /> : <Playing {...{ id, saved, catalog }} />;
}
