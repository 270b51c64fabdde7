// The facts of a listed move, in lanes. ../../playbook/sight.ts is their plain reading, and a property test holds the
// two equal. Whatever does not depend on the move is worked out once a turn, and whatever is not named, never.
import type { Setup } from '../../engine/setup.js';
import { MAX_STEP, reader, type Expression } from '../../language/expression.js';
import { ceilingOf, factNamed, SEATS, type Fact } from '../../language/facts.js';
import type { Term } from '../../playbook/line.js';
import { spellingOut, type SeenKey } from '../../playbook/meanings.js';
import { Keeps, Lane, Slot } from '../assembly/memory.js';
import { load } from './graph.js';
import { NUMBERS, type End, type Scene, type Suit } from './scene.js';
import { SpinnerScene } from './spinner-scene.js';
import { TwoEndScene } from './two-end-scene.js';
import {
  bytes,
  constant,
  equal,
  every,
  flag,
  has,
  less,
  operate,
  opposite,
  some,
  sum,
  when,
  within,
  words,
  type Value,
} from './values.js';
import { all } from './vectors.js';

const isZero = opposite;
const eachSeat = ({ setup }: Scene): number[] => Array.from({ length: setup.players }, (_, seat) => seat);
const everyEnd = ({ ends }: Scene, holds: (end: End) => Value): Value =>
  every(ends.map((end) => some([opposite(end.isOpen), holds(end)])));

function mano(scene: Scene, seat: number): Value {
  const movesBefore = (other: number): boolean => other > 0 && (seat === 0 || other < seat);
  const others = eachSeat(scene).filter((other) => other !== seat);
  return every(others.map((other) => operate(movesBefore(other) ? '<' : '<=', scene.left(seat), scene.left(other))));
}

function stuck(scene: Scene, seat: number): Value {
  return everyEnd(scene, ({ bit, heldCount, unseenCount }) =>
    seat === 0 ? isZero(heldCount) : some([isZero(unseenCount), has(scene.lacks(seat), bit)]),
  );
}

function capicu(scene: Scene): Value {
  const { open, ends, setup } = scene;
  const carried = sum(ends.map(({ isOpen, heldCount }) => every([isOpen, heldCount])));
  const fitsEqualEnds = every([constant(+(setup.rules['capicu-ends'] === 'any')), opposite(has(open.held, open.bit))]);
  const fitsBoth = some([equal(carried, constant(2)), every([carried, scene.hasEqualEnds(), fitsEqualEnds])]);
  return every([equal(scene.left(0), constant(1)), fitsBoth]);
}

/** The pips of the lightest `count` unseen tiles, or of the heaviest. */
function unseenPips(scene: Scene, count: Value, isHeaviest: boolean): Value {
  const tilesWith = (pips: number): Value =>
    sum(
      NUMBERS.filter((high) => high <= pips && 2 * high >= pips).map((high) =>
        has(scene.unseenRow(high), all(1 << (pips - high))),
      ),
    );
  let passed = constant(0);
  // For each number of pips, how many of those tiles have more.
  const above = Array.from({ length: 12 }, (_, step) => {
    passed = sum([passed, tilesWith(isHeaviest ? 12 - step : step)]);
    return isHeaviest ? operate('min', count, passed) : operate('max', less(count, passed), constant(0));
  });
  return sum(above);
}

function award(scene: Scene, isMost: boolean): Value {
  const { award, teams } = scene.setup.rules;
  const others = within(
    sum(
      eachSeat(scene)
        .slice(1)
        .map((seat) => scene.left(seat)),
    ),
    0,
    28,
  );
  const partner = teams ? scene.left(2) : constant(0);
  if (award === 'all') return unseenPips(scene, others, isMost);
  const deducted = award === 'difference' && teams ? unseenPips(scene, partner, !isMost) : constant(0);
  return operate('max', less(unseenPips(scene, less(others, partner), isMost), deducted), constant(0));
}

const handPips = (scene: Scene): Value => bytes(scene.slot(0, Slot.Pips), scene.setup.ceilings.handPips);

const LANE_FACTS: Record<SeenKey, (scene: Scene, suit: Suit, seat: number) => Value> = {
  NUMBER: (_, { number }) => number,
  NUMBER_held: (_, { heldCount }) => heldCount,
  NUMBER_unseen: (_, { unseenCount }) => unseenCount,
  NUMBER_double_held: (_, { held, bit }) => has(held, bit),
  NUMBER_double_unseen: (_, { unseen, bit }) => has(unseen, bit),
  NUMBER_led: (_, { bit }) => has(load(Lane.LeadNumbers, undefined, Keeps.Past), bit),
  NUMBER_ends: (scene, { number }) => scene.endsShowing(number),
  NUMBER_SEAT_lacks: (scene, { hand, bit }, seat) =>
    every([has(scene.lacks(seat), bit), seat === 0 ? isZero(bytes(hand, 127)) : constant(1)]),
  NUMBER_SEAT_opened: (scene, { bit }, seat) => has(scene.slot(seat, Slot.Opened, Keeps.Rows), bit),
  NUMBER_SEAT_covered: (scene, { bit }, seat) => has(scene.slot(seat, Slot.Covered, Keeps.Past), bit),
  SEAT_left: (scene, _, seat) => scene.left(seat),
  SEAT_led: (scene, _, seat) => flag(scene.slot(seat, Slot.Led, Keeps.Past)),
  SEAT_passed: (scene, _, seat) => flag(scene.slot(seat, Slot.Passed, Keeps.Past)),
  SEAT_mano: (scene, _, seat) => mano(scene, seat),
  SEAT_fits: (scene, _, seat) => scene.fits(seat),
  SEAT_stuck: (scene, _, seat) => stuck(scene, seat),
  laid: () => sum([bytes(load(Lane.Laid, undefined, Keeps.LastTile), 27), constant(1)]),
  count: (scene) => scene.count(),
  equal_ends: (scene) => scene.hasEqualEnds(),
  double_end: (scene) => scene.showsDouble(),
  passes: () => bytes(load(Lane.Passes, undefined, Keeps.Passes), 8),
  own_score: (scene) => scene.score(0),
  other_score: (scene) =>
    eachSeat(scene)
      .slice(1, scene.setup.sides)
      .map((seat) => scene.score(seat))
      .reduce((a, b) => operate('max', a, b)),
  other_streak: (scene) => scene.hadPoints(1),
  round: () => words(Lane.Round, undefined, Keeps.Round, MAX_STEP),
  round_bonus: () => words(Lane.RoundBonus, undefined, Keeps.Round, 100_000),
  boneyard: () => bytes(load(Lane.Drawable), 28),
  lead: () => bytes(load(Lane.Lead, undefined, Keeps.Past), 6),
  held_pips: (scene) => less(handPips(scene), sum([scene.cover.number, scene.open.number])),
  unseen_pips: (scene) => less(bytes(load(Lane.UnlaidPips, undefined, Keeps.Rows), 168), handPips(scene)),
  held_doubles: (scene) =>
    less(sum(NUMBERS.map((number) => has(scene.handRow(number), all(1 << number)))), scene.isDouble),
  held_numbers(scene) {
    const { cover, open, isDouble } = scene;
    const before = sum(NUMBERS.map((number) => has(scene.handRow(number), all(127))));
    return less(less(before, isZero(cover.heldCount)), every([isZero(open.heldCount), opposite(isDouble)]));
  },
  replies: (scene) => scene.replies(),
  capicu,
  blocks: (scene) => every([scene.left(0), stuck(scene, 0), everyEnd(scene, ({ unseenCount }) => isZero(unseenCount))]),
  least_award: (scene) => award(scene, false),
  most_award: (scene) => award(scene, true),
};

function placesAfter(seat: Fact['seat'], { players }: Setup): number {
  return seat === 'prev' ? players - 1 : SEATS.indexOf(seat);
}

/** What gives a term's value for each listed move. */
export function termReader(setup: Setup): (term: Term) => Value {
  const scene = setup.spinners > 0 ? new SpinnerScene(setup) : new TwoEndScene(setup);
  const spellOut = spellingOut(setup);
  const readers = scene.ends.map((end): ((expression: Expression) => Value) =>
    reader({
      number: constant,
      join: operate,
      fact(name) {
        const { key, number, seat } = factNamed(name);
        const value = LANE_FACTS[key as SeenKey](
          scene,
          number === 'end' ? end : scene[number],
          placesAfter(seat, setup),
        );
        return within(value, 0, ceilingOf(name, setup.ceilings));
      },
    }),
  );
  return ({ value, eachEnd }) =>
    eachEnd
      ? sum(scene.ends.map(({ isOpen }, end) => when(isOpen, readers[end](spellOut(value)))))
      : readers[0](spellOut(value));
}
