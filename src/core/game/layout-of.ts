import { Layout } from '../engine/layout.js';
import { Setup } from '../engine/setup.js';
import { EMPTY, withTile, type ShownLayout } from '../engine/shown-layout.js';
import { readRules } from '../rules/rules.js';
import { readItems } from './position-input.js';
import { findLead, followSizes, ruledOut, seatTurns } from './position-turns.js';

/** The layout that a round's turns make. Seats count from the one that laid the opening tile. */
export function layoutOf(rules: string | object, turns: readonly string[]): ShownLayout {
  const setup = new Setup(readRules(rules));
  const table = { setup, hand: [], played: readItems(turns, 'turns') };
  const seated = seatTurns(table, 'turns');
  // Only a draw before the opening tile shows how the round was led.
  findLead({ ...table, freeLead: seated[0]?.turn !== 'draw' }, seated);
  const { last } = followSizes(setup, seated);
  if (last && seated[last.number]) throw ruledOut(seated[last.number], `the round was over at turn ${last.number}.`);

  const layout = new Layout(setup);
  layout.clear();
  let shown = EMPTY;
  let opener: number | undefined;
  for (const { seat, turn, move } of seated) {
    if (typeof turn === 'string') continue;
    opener ??= seat;
    shown = withTile(shown, layout, (seat - opener + setup.players) % setup.players, move!, turn.against);
  }
  return shown;
}
