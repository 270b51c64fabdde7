// Counts the ways of finishing a deal from each state of a plan, so that a tile can go to a holder in proportion to them.
import { Most, PlanWord } from './sample-protocol';

export const PLAN = memory.data(PlanWord.Length * 4, 16);
/** By `place * Most.Holders + holder`, the odds of that holder having the tile. */
export const CHANCES = memory.data(Most.Tiles * Most.Holders * 8, 16);

/** A draw has 31 bits, so none is above this. */
const NEVER = i32.MAX_VALUE;

/** By group. */
const STRIDES = memory.data(Most.Tiles * 4, 16);
const ROOM = memory.data(Most.Tiles * 4, 16);
/** By holder, the ways in which the tile goes to that holder or an earlier one. */
const SHARES = memory.data(Most.Holders * 8, 16);

// These three are too large to keep in the module's file.
const WAYS: usize = (__heap_base + 15) & ~15;
/** By state and holder, the highest draw that goes to that holder or an earlier one. */
export const LIMITS: usize = WAYS + Most.States * 8;
/** By state and holder, the stride of the group in which the tile parks. Kept only for a layered plan. */
const STEPS: usize = LIMITS + Most.States * Most.Holders * 4;
memory.grow((Most.States * (8 + Most.Holders * 8)) / 65536 + 1);

export function plan(word: i32): i32 {
  return load<i32>(PLAN + word * 4);
}

/** Whether some holder has several groups. */
export function isLayered(): bool {
  return plan(PlanWord.Groups) > plan(PlanWord.Holders);
}

/** How far the state falls when its tile goes to `holder`. */
export function stepOf(state: i32, holder: i32, layered: bool): i32 {
  return layered ? load<i32>(STEPS + (state * Most.Holders + holder) * 4) : load<i32>(STRIDES + holder * 4);
}

function writeLimits(state: i32, holders: i32, ways: f64): void {
  const limits = LIMITS + state * Most.Holders * 4;
  store<v128>(limits, i32x4.splat(NEVER));
  store<v128>(limits + 16, i32x4.splat(NEVER));
  for (let holder = 0; holder < holders - 1; holder++) {
    // Equal shares give equal limits and a whole share gives NEVER, so a holder with no chance gets no draw.
    store<i32>(limits + holder * 4, <i32>(<i64>((load<f64>(SHARES + holder * 8) / ways) * 2147483648.0) - 1));
  }
}

/** `withRoom` has a bit for each group that has room in `state`, and `place` is that of the tile to deal next. */
function countState(state: i32, withRoom: i32, place: i32): void {
  const holders = plan(PlanWord.Holders);
  const layered = isLayered();
  let ways: f64 = 0;
  for (let holder = 0; holder < holders; holder++) {
    const cell = place * Most.Holders + holder;
    const open = withRoom & plan(PlanWord.Allowed + cell);
    if (open !== 0) {
      const step = load<i32>(STRIDES + ctz(open) * 4);
      if (layered) store<i32>(STEPS + (state * Most.Holders + holder) * 4, step);
      ways += load<f64>(WAYS + (state - step) * 8) * load<f64>(CHANCES + cell * 8);
    }
    store<f64>(SHARES + holder * 8, ways);
  }
  store<f64>(WAYS + state * 8, ways);
  if (ways !== 0 && place >= plan(PlanWord.FreeCount)) writeLimits(state, holders, ways);
}

/** Fills the table for the plan. Free tiles alone need none. */
export function countWays(): void {
  if (plan(PlanWord.FreeCount) === plan(PlanWord.TileCount)) return;
  for (let group = 0, stride = 1; group < plan(PlanWord.Groups); group++) {
    store<i32>(STRIDES + group * 4, stride);
    store<i32>(ROOM + group * 4, 0);
    stride *= plan(PlanWord.GroupSizes + group) + 1;
  }
  store<f64>(WAYS, 1);
  for (let state = 1, room = 0, withRoom = 0; state < plan(PlanWord.States); state++) {
    // The rooms count up like the digits of the state.
    let group = 0;
    for (; load<i32>(ROOM + group * 4) === plan(PlanWord.GroupSizes + group); group++) {
      room -= load<i32>(ROOM + group * 4);
      store<i32>(ROOM + group * 4, 0);
    }
    store<i32>(ROOM + group * 4, load<i32>(ROOM + group * 4) + 1);
    withRoom = ((withRoom >> group) | 1) << group;
    countState(state, withRoom, room++);
  }
}
