// Users' bonuses in lanes, from the state that a turn has left. ../../engine/bonuses.ts is their plain reading.
import type { Setup } from '../../engine/setup.js';
import { MAX_STEP, reader } from '../../language/expression.js';
import { EVENTS, payoutOf, type Bonus } from '../../rules/bonus-line.js';
import type { BonusFact } from '../../rules/payouts.js';
import { Address, Keeps, Lane, Slot } from '../assembly/memory.js';
import { generate, load, store, word, type Routine } from './graph.js';
import { showsDouble, showsOneNumber, spreadCount } from './spread.js';
import {
  bytes,
  constant,
  equal,
  flag,
  operate,
  opposite,
  partsOf,
  some,
  sum,
  when,
  within,
  words,
  type Value,
} from './values.js';

const kept = (address: number, keeps: Keeps, most: number): Value => bytes(load(address, undefined, keeps), most);
const lastTile = (address: number): Value => kept(address, Keeps.LastTile, 6);

/** Something of each seat or side, where it is the side that is paid, or where it is not. */
function bySide({ sideMask }: Setup, count: number, isOwn: boolean, of: (index: number) => Value): Value[] {
  return Array.from({ length: count }, (_, index) => {
    const isPaid = equal(bytes(load(Lane.PaidSide), 7), constant(index & sideMask));
    return when(isOwn ? isPaid : opposite(isPaid), of(index));
  });
}

function score(setup: Setup, isOwn: boolean): Value {
  const scoreOf = (side: number): Value => words(Lane.Scores + 64 * side, undefined, Keeps.Scores, setup.target - 1);
  return bySide(setup, setup.sides, isOwn, scoreOf).reduce((a, b) => operate('max', a, b));
}

function pips(setup: Setup, isOwn: boolean): Value {
  const pipsOf = (seat: number): Value => bytes(load(Lane.Seats + seat * Slot.Length + Slot.Pips), 168);
  return within(sum(bySide(setup, setup.players, isOwn, pipsOf)), 0, 168);
}

const LANE_FACTS: Record<BonusFact, (setup: Setup, event: Bonus['event']) => Value> = {
  high: () => operate('max', lastTile(Lane.Cover), lastTile(Lane.Open)),
  low: () => operate('min', lastTile(Lane.Cover), lastTile(Lane.Open)),
  double: () => equal(lastTile(Lane.Cover), lastTile(Lane.Open)),
  laid: () => kept(Lane.Laid, Keeps.LastTile, 28),
  left: () => kept(Lane.TilesLeft, Keeps.LastTile, 28),
  count: () => sum([Lane.LeftWeight, Lane.RightWeight].map((end) => kept(end, Keeps.Count, 12))),
  equal_ends: () => equal(lastTile(Lane.Far), lastTile(Lane.Open)),
  double_end: () =>
    some([Lane.LeftIsDouble, Lane.RightIsDouble].map((end) => flag(load(end, undefined, Keeps.Doubles)))),
  passes: () => kept(Lane.Passes, Keeps.Passes, 8),
  side_passes: (_, event) => (event === 'pass' ? kept(Lane.SidePasses, Keeps.Passes, 127) : constant(0)),
  own_pips: (setup) => pips(setup, true),
  other_pips: (setup) => pips(setup, false),
  own_score: (setup) => score(setup, true),
  other_score: (setup) => score(setup, false),
  round: () => words(Lane.Round, undefined, Keeps.Round, MAX_STEP),
};

/** Those that are read otherwise where there are spinners. */
const SPINNER_FACTS: Partial<typeof LANE_FACTS> = {
  count: spreadCount,
  equal_ends: showsOneNumber,
  double_end: showsDouble,
};

/** The bonuses of one event that can pay, and the routine that writes what each does. */
export interface Pay {
  readonly sources: readonly number[];
  readonly routine?: Routine;
}

function routineFor(
  setup: Setup,
  sources: readonly number[],
  first: number,
  event: Bonus['event'],
): Routine | undefined {
  const builder = (): ((source: number, index: number) => ReturnType<typeof store>[]) => {
    const facts = setup.spinners > 0 ? { ...LANE_FACTS, ...SPINNER_FACTS } : LANE_FACTS;
    const read = reader({
      number: constant,
      join: operate,
      fact: (name) => facts[name as BonusFact](setup, event),
    });
    return (source, index) =>
      partsOf(when(flag(load(Lane.Paid)), read(payoutOf(setup.sources[source].bonus!))), 4).map((part, quarter) =>
        store(Address.Payouts + 64 * (first + index) + 16 * quarter, word(0), part),
      );
  };
  return generate(sources, builder, (part) => part.flat());
}

const known = new WeakMap<Setup, Pay[]>();

/** In the order of `EVENTS`, which is that of the payouts in memory. */
export function payFor(setup: Setup): Pay[] {
  if (!known.has(setup)) {
    let first = 0;
    const pays = [setup.onLay, setup.onPass, setup.onOut, setup.onBlock].map((paying, event): Pay => {
      const sources = paying?.sources ?? [];
      const routine = paying && routineFor(setup, sources, first, EVENTS[event]);
      first += sources.length;
      return { sources, routine };
    });
    known.set(setup, pays);
  }
  return known.get(setup)!;
}
