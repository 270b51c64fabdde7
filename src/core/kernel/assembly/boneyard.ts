// Drawing. Few lanes draw in any step, and each a different number of tiles, so it is done lane by lane.
import { all, input } from './lanes';
import { Lane, Slot } from './memory';
import { Input, Size } from './protocol';
import { handOf, openNumbers } from './rounds';

const OPEN_NUMBERS = memory.data(Size.Lanes, 16);

export function drawableOf(size: i32): i32 {
  return input(Input.Draws) ? max(0, size - input(Input.Reserve)) : 0;
}

/** Gives every lane a boneyard of `size` tiles. */
export function sizeBoneyards(size: i32): void {
  store<v128>(Lane.Drawable, all(drawableOf(size)));
}

/** `tiles` lists a lane's boneyard in the order of drawing. */
export function setBoneyard(lane: i32, tiles: usize): void {
  store<usize>(Lane.NextTiles + lane * 4, tiles);
}

function addTo(address: usize, amount: i32): void {
  store<u8>(address, load<u8>(address) + amount);
}

/** Moves a lane's next tile to the seat's hand, and returns a bit for each of its numbers. */
export function drawTile(lane: i32, seat: i32): i32 {
  const next = load<usize>(Lane.NextTiles + lane * 4);
  store<usize>(Lane.NextTiles + lane * 4, next + 1);
  addTo(Lane.Drawable + lane, -1);
  const high = (<i32>load<u8>(next)) >> 4;
  const low = (<i32>load<u8>(next)) & 15;
  const hand = handOf(seat) + lane;
  store<u8>(hand + high * 16, (<i32>load<u8>(hand + high * 16)) | (1 << low));
  store<u8>(hand + low * 16, (<i32>load<u8>(hand + low * 16)) | (1 << high));
  addTo(hand + Slot.Pips, high + low);
  addTo(hand + Slot.Size, 1);
  store<u8>(hand + Slot.Passed, 255);
  return (1 << high) | (1 << low);
}

function drawUntilPlayable(lane: i32, seat: i32): void {
  const numbers = <i32>load<u8>(OPEN_NUMBERS + lane);
  const lacks = handOf(seat) + Slot.Lacks + lane;
  let lacked = <i32>load<u8>(lacks);
  // A tile that fits is laid at once. One that is kept may carry any number but those on the ends.
  while ((drawTile(lane, seat) & numbers) === 0) {
    lacked = 0;
    if (load<u8>(Lane.Drawable + lane) === 0) break;
  }
  store<u8>(lacks, lacked | numbers);
}

/** The seat draws in those of the `stuck` lanes where it may. Says whether there were any. */
export function draw(seat: i32, stuck: v128): bool {
  let lanes = i8x16.bitmask(v128.and(stuck, i8x16.gt_s(load<v128>(Lane.Drawable), all(0))));
  if (lanes === 0) return false;
  store<v128>(OPEN_NUMBERS, openNumbers());
  for (; lanes !== 0; lanes &= lanes - 1) drawUntilPlayable(ctz(lanes), seat);
  return true;
}
