import type { PositionOptions, Rules } from 'capicu/game';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { freeAnalyst } from '../common/free-analyst.js';
import { KeyList, TILE_KEYS } from '../common/key-list.js';
import { useKeptFocus, useKeys } from '../common/keys.js';
import { keep, recallOr } from '../common/storage.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';
import { clerk } from '../engine/workers.js';
import { firstDraft, RulesForm, useRules, type Draft } from '../setup/rules-form.js';
import { Felt } from '../table/felt.js';
import { tileOfTurn } from '../table/moves.js';
import { namesOf } from '../table/names.js';
import { usePlacing } from '../table/placing.js';
import { TileButtons } from '../table/tile-buttons.js';
import { TurnLog } from '../table/turn-log.js';
import { AdvicePanel, bestWords } from '../table/worth.js';
import { EntryPad } from './entry-pad.js';
import { seatLabels, standingOf, wholeSet, type Note, type Standing } from './notes.js';
import { FIRST_ROUND, SituationForm, type Situation } from './situation-form.js';

interface Sheet {
  readonly draft: Draft;
  readonly situation: Situation;
  readonly notes: readonly Note[];
}

interface Props {
  readonly rules: Rules;
  readonly sheet: Sheet;
  readonly standing: Standing;
  onChange(changes: Partial<Sheet>): void;
}

function positionOf({ rules, sheet, standing: { hand, turns } }: Props): PositionOptions {
  const { round, scores, lead, roundBonus } = sheet.situation;
  return {
    ...{ rules, hand, played: turns.map(({ text }) => text) },
    scores: namesOf(rules).sides.map((_, side) => scores[side]?.trim() || '0') as unknown as number[],
    round: round.trim() || undefined,
    lead: lead || undefined,
    roundBonus: roundBonus.trim() || undefined,
  };
}

function Dealing({ rules, sheet: { notes }, standing: { hand }, onChange }: Props): JSX.Element {
  const set = wholeSet(rules['max-pip']);
  const undo = (): void => onChange({ notes: notes.slice(0, -1) });
  const felt = useRef<HTMLElement>(null);
  useKeptFocus(felt);
  useKeys({ u: undo });
  return (
    <section class="felt dealing" aria-label="Your hand" ref={felt}>
      <p class="status" role="status">
        Tap the tiles that you were dealt in {rules.preset}: {rules['hand-size'] - hand.length} to go.
      </p>
      <TileButtons
        kind="tray"
        label="The set"
        {...{ tiles: set, usable: set, pressed: hand }}
        onPick={(toggled) => onChange({ notes: [...notes, { toggled }] })}
      />
      <div class="actions">
        <button disabled={notes.length === 0} aria-keyshortcuts="u" onClick={undo}>
          Undo
        </button>
      </div>
    </section>
  );
}

function Following(props: Props & { children: JSX.Element }): JSX.Element {
  const { rules, sheet, standing, onChange, children } = props;
  const { notes, situation } = sheet;
  const { turns, toMove, sizes, boneyard, isOver } = standing;
  const names = namesOf(rules, seatLabels(rules));
  const layout = useAnswer(() => clerk.call('layoutAfter', rules, turns), [standing]);
  const advice = useAnswer(
    () => (toMove === 0 && !isOver ? freeAnalyst().call('advisePosition', positionOf(props)) : undefined),
    [standing, situation],
  );
  const onNote = (note: Note): void => onChange({ notes: [...notes, note] });
  const placing = usePlacing(layout.value, (text) => onNote({ seat: toMove!, text }));
  const sitters = { names, turns, hands: sizes, toMove: isOver ? undefined : toMove };
  const shown = layout.latest ?? { tiles: [], ends: [] };
  const nextRound = { ...FIRST_ROUND, scores: situation.scores, round: String((Number(situation.round) || 1) + 1) };
  return (
    <>
      <Felt {...{ sitters, boneyard, placing }} near={0} layout={shown} laid={shown.tiles.length}>
        <EntryPad
          {...{ rules, standing, names, placing, onNote }}
          layout={layout.value}
          counsel={advice.value ? bestWords(advice.value) : advice.error ? 'Your turn.' : 'Weighing your moves…'}
          suggested={advice.value && tileOfTurn(advice.value.best)}
          onUndo={() => onChange({ notes: notes.slice(0, -1) })}
          onNextRound={() => onChange({ notes: [], situation: nextRound })}
        />
      </Felt>
      <div class="urgent">
        <Alert text={layout.error ?? advice.error} />
      </div>
      <div class="side">
        {advice.value && <AdvicePanel advice={advice.value} names={names} seat={0} />}
        <TurnLog {...{ turns, names }} />
        {children}
        <KeyList keys={{ ...TILE_KEYS, U: 'undo' }} />
      </div>
    </>
  );
}

export function AdviceScreen({ catalog }: { catalog: Catalog }): JSX.Element {
  const fresh = { draft: firstDraft(catalog), situation: FIRST_ROUND, notes: [] };
  const [sheet, setSheet] = useState(() => {
    const kept = recallOr<Sheet>('advice', fresh);
    return kept.notes.length === 0 && catalog.rules ? { ...kept, draft: fresh.draft } : kept;
  });
  const onChange = (changes: Partial<Sheet>): void => {
    keep('advice', { ...sheet, ...changes });
    setSheet({ ...sheet, ...changes });
  };
  const { draft, situation, notes } = sheet;
  const checked = useRules(draft);
  const rules = checked.latest;
  const standing = useMemo(() => rules && standingOf(notes, rules), [notes, rules]);
  const settings = (
    <section class="panel">
      <h2>The game at your table</h2>
      {notes.length === 0 ? (
        <RulesForm {...{ catalog, draft, checked }} onChange={(draft) => onChange({ draft })} />
      ) : (
        <div class="row">
          <p>{draft.preset}. To change the rules, clear the round.</p>
          <button onClick={() => confirm('Clear your hand and the turns?') && onChange({ notes: [] })}>Clear</button>
        </div>
      )}
      {rules && (
        <SituationForm
          situation={situation}
          names={namesOf(rules, seatLabels(rules))}
          onChange={(situation) => onChange({ situation })}
        />
      )}
    </section>
  );
  if (rules && standing?.isDealt) {
    return (
      <div class="room">
        <Following {...{ rules, sheet, standing, onChange }}>{settings}</Following>
      </div>
    );
  }
  return (
    <div class="room">
      {rules && standing && !checked.error && <Dealing {...{ rules, sheet, standing, onChange }} />}
      <div class="side">{settings}</div>
    </div>
  );
}
