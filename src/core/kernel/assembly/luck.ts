// Where the policies' chances come from. In a match that is each seat's own stream. In a playout it is the lanes' half of
// ../playout-luck.ts: one choice among a few, from a world's key and the turn's number.
import { all, evenWorlds, get, input, interleave, isZero, oddWorlds, pick, scramble, scrambleWord } from './lanes';
import { Lane } from './memory';
import { Input } from './protocol';
import { Purpose, setKeys, startStreams, STREAM_BYTES } from './sfc32';
import { drawAmong, drawFrom, drawsFirst } from './streams';

/** Every seat may pass once for each tile. */
const MOST_TURNS = 256;

const MULTIPLIERS = memory.data(MOST_TURNS * 4, 16);
for (let turn = 0; turn < MOST_TURNS; turn++) {
  store<i32>(MULTIPLIERS + turn * 4, scrambleWord(turn + 1) | 1);
}

/** The keys of the even worlds, then those of the odd. */
const KEYS = memory.data(64, 16);

/** By turn, up to `lastTossed`, a coin for each world. Every move tried on a batch meets the same ones. */
const COINS = memory.data(MOST_TURNS * 16, 16);
let lastTossed = 0;

/** A choice among more than this many comes from a stream of the world's own. Only spinners offer so many. */
const FEW = 16;
const SPARE_STREAMS = memory.data(4 * STREAM_BYTES, 16);
let areSparesStarted = false;

let usesStreams = false;

export function useStreams(): void {
  usesStreams = true;
}

export function keyWorlds(firstKey: i32): void {
  usesStreams = false;
  lastTossed = 0;
  const evens = i32x4.add(i32x4.splat(firstKey), i32x4(0, 2, 4, 6));
  store<v128>(KEYS, scramble(evens));
  store<v128>(KEYS + 16, scramble(i32x4.add(evens, i32x4.splat(8))));
  store<v128>(KEYS + 32, scramble(i32x4.add(evens, i32x4.splat(1))));
  store<v128>(KEYS + 48, scramble(i32x4.add(evens, i32x4.splat(9))));
}

/** The same, from a word for each lane. */
export function keyLanes(keys: usize): void {
  usesStreams = false;
  lastTossed = 0;
  for (let half = 0; half < 2; half++) {
    const first = scramble(load<v128>(keys + half * 32));
    const second = scramble(load<v128>(keys + half * 32, 16));
    store<v128>(KEYS + half * 16, i32x4.shuffle(first, second, 0, 2, 4, 6));
    store<v128>(KEYS + half * 16, i32x4.shuffle(first, second, 1, 3, 5, 7), 32);
  }
}

function chooseForEight(keys: usize, firstMultipliers: v128, secondMultipliers: v128, counts: v128): v128 {
  const first = i32x4.shr_u(i32x4.mul(load<v128>(keys), firstMultipliers), 20);
  const second = i32x4.shr_u(i32x4.mul(load<v128>(keys + 16), secondMultipliers), 20);
  return i16x8.shr_u(i16x8.mul(i16x8.narrow_i32x4_u(first, second), counts), 12);
}

function chooseByKey(counts: v128, turn: i32): v128 {
  const multiplier = v128.load32_splat(MULTIPLIERS + turn * 4);
  const even = chooseForEight(KEYS, multiplier, multiplier, evenWorlds(counts));
  return interleave(even, chooseForEight(KEYS + 32, multiplier, multiplier, oddWorlds(counts)));
}

export function restartLuck(): void {
  areSparesStarted = false;
}

function startSpares(): void {
  for (let four = 0; four < 4; four++) {
    const even = get(KEYS + (four >> 1) * 16);
    const odd = get(KEYS + (four >> 1) * 16 + 32);
    const keys = four & 1 ? i32x4.shuffle(even, odd, 2, 6, 3, 7) : i32x4.shuffle(even, odd, 0, 4, 1, 5);
    setKeys(SPARE_STREAMS + four * STREAM_BYTES, keys, i32x4.splat(Purpose.Seats), all(0), all(0));
  }
  startStreams(SPARE_STREAMS, 4);
  areSparesStarted = true;
}

function drawFromSpares(counts: v128): v128 {
  if (!areSparesStarted) startSpares();
  return drawFrom(SPARE_STREAMS, counts);
}

function multipliersOf(turns: v128): v128 {
  return v128.or(scramble(i32x4.add(turns, i32x4.splat(1))), i32x4.splat(1));
}

function chooseByTurns(keys: usize, turns: v128, counts: v128): v128 {
  const first = multipliersOf(i32x4.extend_low_i16x8_u(turns));
  return chooseForEight(keys, first, multipliersOf(i32x4.extend_high_i16x8_u(turns)), counts);
}

/** Among spinners a draw counts as a turn, so each lane has its own: `turn`, less the tiles that it may still draw. */
function chooseByOwnTurn(counts: v128, turn: i32): v128 {
  const turns = i8x16.sub(all(turn & 255), input(Input.Draws) ? get(Lane.Drawable) : all(0));
  const even = chooseByTurns(KEYS, evenWorlds(turns), evenWorlds(counts));
  const chosen = interleave(even, chooseByTurns(KEYS + 32, oddWorlds(turns), oddWorlds(counts)));
  const areMany = i8x16.gt_s(counts, all(FEW));
  return v128.any_true(areMany) ? pick(areMany, drawFromSpares(v128.and(counts, areMany)), chosen) : chosen;
}

/** By lane, a whole number below `counts`. */
export function chooseAmong(counts: v128, seat: i32, turn: i32): v128 {
  if (usesStreams) return drawAmong(counts, seat);
  return SPINNERS ? chooseByOwnTurn(counts, turn) : chooseByKey(counts, turn);
}

/** Those of the `tied` lanes that choose the first of two, and any others. A playout asks for its turns in order. */
export function choosesFirst(tied: v128, seat: i32, turn: i32): v128 {
  if (usesStreams) return drawsFirst(tied, seat);
  if (turn > lastTossed) {
    store<v128>(COINS + turn * 16, isZero(chooseByKey(all(2), turn)));
    lastTossed = turn;
  }
  return load<v128>(COINS + turn * 16);
}
