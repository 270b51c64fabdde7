import type { Advice, PositionOptions, Rules, ShownLayout } from 'capicu/game';
import { useMemo } from 'preact/hooks';
import { freeAnalyst } from '../common/free-analyst.js';
import { useAnswer } from '../common/use-answer.js';
import type { Tally } from '../engine/scorekeeper.js';
import { clerk } from '../engine/workers.js';
import { namesOf, type Names } from '../table/names.js';
import { seatLabels, standingOf, type Standing } from './notes.js';
import { pilesToCount, pipsBySeat } from './pips.js';
import { startOf } from './situation.js';
import type { Page } from './use-sheet.js';

/** What the engine makes of the notes. Each part is missing until it has caught up with them. */
export interface RealRound {
  readonly rules: Rules;
  readonly names: Names;
  readonly standing: Standing;
  readonly layout?: ShownLayout;
  /** The last layout that came. */
  readonly drawn: ShownLayout;
  readonly tally?: Tally;
  /** By side, as last tallied. */
  readonly scores: readonly number[];
  readonly isOver: boolean;
  readonly needsPips: boolean;
  /** Whether a field of the situation must be mended first. */
  readonly isHeldUp: boolean;
  readonly advice?: Advice;
  readonly fault?: string;
}

function inPageWords(fault: string, { seats }: Names): string {
  return fault
    .replace(/\bseat (\d)/gi, (_, seat: string) => seats[Number(seat)])
    .replace('give its round, or set lead to free', 'type its Round below, or set Lead to “Any tile”');
}

export function useRound({ situation, notes }: Page, rules: Rules): RealRound {
  const standing = useMemo(() => standingOf(notes, rules), [notes, rules]);
  const { hand, turns, toMove, isDealt } = standing;
  const names = namesOf(rules, seatLabels(rules));
  const start = startOf(situation, rules);
  const [played, seats] = [turns.map(({ text }) => text), turns.map(({ seat }) => seat)];
  const position: PositionOptions = {
    ...{ rules, hand, played, lead: situation.lead || undefined },
    ...{ round: start.round.value, roundBonus: start.roundBonus.value, scores: start.scores.map(({ value }) => value) },
  };
  const needsPips = standing.isOver && !standing.pips && pilesToCount(standing, rules).length > 0;
  const pips = standing.isOver && !needsPips ? (standing.pips ?? pipsBySeat(standing, rules, [])) : undefined;

  const layout = useAnswer(() => clerk.call('layoutOf', rules, played), [standing]);
  const isTallied = start.isSound && turns.length > 0;
  const tally = useAnswer(
    () => (isTallied ? clerk.call('tally', position, seats, pips) : undefined),
    [standing, situation],
  );
  const isOver = standing.isOver || tally.value?.end !== undefined;
  const isAdvised = start.isSound && isDealt && toMove === 0 && !isOver;
  const advice = useAnswer(
    () => (isAdvised ? freeAnalyst().call('advisePosition', position) : undefined),
    [standing, situation, isAdvised],
  );
  const fault = layout.error ?? tally.error ?? advice.error;
  return {
    ...{ rules, names, standing, isOver, needsPips, isHeldUp: !start.isSound },
    ...{ layout: layout.value, tally: tally.value, advice: advice.value },
    drawn: layout.latest ?? { tiles: [], ends: [] },
    scores: (isTallied && tally.latest?.round === position.round ? tally.latest!.scores : position.scores) as number[],
    fault: fault && inPageWords(fault, names),
  };
}
