import type { Rules } from 'capicu/game';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { KeyList, TILE_KEYS } from '../common/key-list.js';
import { useKeys } from '../common/keys.js';
import type { Catalog } from '../engine/catalog.js';
import { RulesForm, useRules, type CheckedRules } from '../setup/rules-form.js';
import { BonusList } from '../table/bonus-list.js';
import { Felt } from '../table/felt.js';
import { highestFirst } from '../table/moves.js';
import { usePlacing } from '../table/placing.js';
import { RoundSummary } from '../table/round-summary.js';
import { Scoreboard } from '../table/scoreboard.js';
import { TurnLog } from '../table/turn-log.js';
import { AdvicePanel } from '../table/worth.js';
import './advice.css';
import { EndPad } from './end-pad.js';
import { EntryPad } from './entry-pad.js';
import { HandPad } from './hand-pad.js';
import { wholeSet, type Standing } from './notes.js';
import { SituationForm } from './situation-form.js';
import { FIRST_ROUND, startOf } from './situation.js';
import { useRound } from './use-round.js';
import { useSheet, type Sheet } from './use-sheet.js';

/** An entry of more than one tap that is under way. It lapses when the notes move on from `at`. */
interface Errand {
  readonly at: Standing;
  readonly kind: 'draw' | 'correct';
  readonly wrong?: string;
}

interface Props {
  readonly catalog: Catalog;
  readonly sheet: Sheet;
  readonly checked: CheckedRules;
  readonly rules: Rules;
}

function RealTable({ catalog, sheet, checked, rules }: Props): JSX.Element {
  const { draft, situation, notes } = sheet;
  const round = useRound(sheet, rules);
  const { names, standing, drawn, tally, scores, advice, isOver } = round;
  const { hand, unseen, turns, toMove, sizes, boneyard, isDealt } = standing;
  const start = startOf(situation, rules);
  const placing = usePlacing(round.layout, (text) => sheet.note({ seat: toMove!, text }));
  const [begun, begin] = useState<Errand>();
  const errand = begun?.at === standing ? begun : undefined;
  const undo = errand ? () => begin(undefined) : placing.lifted ? placing.putBack : sheet.undo;
  useKeys({ u: undo, Escape: errand && undo });

  function correct(): void {
    begin({ at: standing, kind: 'correct' });
    scrollTo(0, 0);
  }

  function felt(): JSX.Element {
    if (!isDealt) {
      const prompt = `Tap the tiles that you were dealt in ${rules.preset}: ${rules['hand-size'] - hand.length} to go.`;
      const tiles = checked.error ? [] : wholeSet(rules['max-pip']);
      return (
        <HandPad {...{ prompt, tiles }} label="The set" pressed={hand} onPick={(toggled) => sheet.note({ toggled })} />
      );
    }
    if (errand?.kind === 'correct') {
      const { wrong } = errand;
      return wrong ? (
        <HandPad
          prompt={`Which tile do you hold in place of ${wrong}?`}
          label="The unseen tiles"
          tiles={unseen}
          onPick={(right) => sheet.note({ wrong, right })}
        />
      ) : (
        <HandPad
          prompt="Which tile is wrong?"
          label="Your tiles"
          tiles={highestFirst(hand)}
          onPick={(wrong) => begin({ ...errand, wrong })}
        />
      );
    }
    const sitters = { names, turns, hands: sizes, toMove: isOver ? undefined : toMove };
    return (
      <Felt {...{ sitters, boneyard, placing }} near={0} layout={drawn} laid={drawn.tiles.length}>
        {isOver ? (
          <EndPad {...{ round, sheet }} />
        ) : (
          <EntryPad
            {...{ round, placing }}
            isDrawing={errand?.kind === 'draw'}
            onDraw={() => begin({ at: standing, kind: 'draw' })}
            onNote={sheet.note}
          />
        )}
      </Felt>
    );
  }

  return (
    <div class="room">
      {/* Undo lies above all that changes size, so that it stays under the finger. */}
      <div class="score-bar">
        <Scoreboard {...{ rules, names, scores }} round={start.round.value} bonus={start.roundBonus.value} />
        <button data-repeats aria-disabled={!sheet.canUndo} aria-keyshortcuts="u" onClick={undo}>
          Undo
        </button>
      </div>
      {felt()}
      <div class="urgent">
        <Alert text={round.fault} />
      </div>
      <div class="side">
        <Alert text={sheet.isUnkept ? 'The browser would not keep these notes, so a reload would lose them.' : ''} />
        {tally?.end && <RoundSummary story={tally} names={names} isSummed />}
        {advice && <AdvicePanel {...{ advice, names }} seat={0} />}
        <TurnLog turns={tally?.turns.length === turns.length ? tally.turns : turns} names={names} />
        <section class="panel">
          <h2>The game at your table</h2>
          {notes.length === 0 ? (
            <RulesForm {...{ catalog, draft, checked }} onChange={(draft) => sheet.change({ draft })} />
          ) : (
            <p>{draft.preset}. To change the rules, clear the round.</p>
          )}
          <SituationForm {...{ situation, start, names }} onChange={(situation) => sheet.change({ situation })} />
          <div class="buttons">
            {isDealt && hand.length > 0 && <button onClick={correct}>Correct a tile</button>}
            {notes.length > 0 && <button onClick={() => sheet.turnTo(situation)}>Clear</button>}
            {tally?.winner === undefined && <button onClick={() => sheet.turnTo(FIRST_ROUND)}>New game</button>}
          </div>
        </section>
        {notes.length > 0 && <BonusList rules={rules} />}
        <KeyList keys={{ ...TILE_KEYS, U: 'undo' }} />
      </div>
    </div>
  );
}

export function AdviceScreen({ catalog }: { catalog: Catalog }): JSX.Element {
  const sheet = useSheet(catalog);
  const checked = useRules(sheet.draft);
  // Notes are read only by their own rules. Before there are any, others will do while the form is being mended.
  const usual = catalog.presets.find(({ name }) => name === sheet.draft.preset) ?? catalog.presets[0];
  const rules = sheet.notes.length > 0 ? checked.rules : (checked.latest ?? usual.rules);
  if (rules) return <RealTable {...{ catalog, sheet, checked, rules }} />;
  return (
    <Alert text={checked.error}>
      <button onClick={() => sheet.turnTo(sheet.situation)}>Clear</button>
    </Alert>
  );
}
