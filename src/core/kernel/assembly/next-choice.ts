// Tries a given move at the searcher's next choice in a playout. ../../search/next-choice.ts says the same plainly.
import { all, get, input, listedAt, narrowed, pick, quarterOf, scramble, set } from './lanes';
import { Address, Listed } from './memory';
import { fillWords } from './notes';
import { Input, Result } from './protocol';
import { coveredBy, endsCount, openedBy, openNumbers, playing, stop } from './rounds';

/** The seat whose next choice is waited for, or -1, and the lanes that have yet to come to it. */
let chooser = -1;
let waiting = i8x16.splat(0);
/** Where the lanes' results go. */
let results: usize = 0;

/** The first try notes each lane's choice. A later one plays only the lanes that had so many moves. */
export function awaitChoice(at: usize): void {
  const tried = input(Input.NextTried);
  chooser = tried < 0 ? -1 : input(Input.Seat);
  results = at;
  const moves = at + Result.NextMoves * 4;
  if (tried > 0) stop(i8x16.le_s(narrowed(get(moves), get(moves + 16), get(moves + 32), get(moves + 48)), all(tried)));
  if (tried === 0) fillWords(moves, 0);
  if (tried === 0) fillWords(at + Result.NextKey * 4, 0);
  waiting = playing;
}

export function awaitNoChoice(): void {
  chooser = -1;
}

function addToKeys(lanes: v128, bytes: v128, salt: i32): void {
  for (let quarter = 0; quarter < 4; quarter++) {
    const keys = results + Result.NextKey * 4 + quarter * 16;
    const mixed = scramble(i32x4.add(quarterOf(bytes, quarter), i32x4.splat(salt << 8)));
    set(keys, i32x4.add(get(keys), v128.and(mixed, quarterOf(lanes, quarter))));
  }
}

function noteChoice(lanes: v128, end: usize): void {
  addToKeys(lanes, openNumbers(), 1);
  if (input(Input.TellsCounts)) addToKeys(lanes, endsCount(), 2);
  for (let place: usize = Address.Moves, index = 0; place < end; place += Listed.Length, index++) {
    const listed = v128.and(lanes, listedAt(place));
    const move = get(place + Listed.Move);
    addToKeys(listed, v128.or(i16x8.shl(coveredBy(move), 4), openedBy(move)), 3 + index);
    for (let quarter = 0; quarter < 4; quarter++) {
      const moves = results + Result.NextMoves * 4 + quarter * 16;
      set(moves, i32x4.sub(get(moves), quarterOf(listed, quarter)));
    }
  }
}

/** The seat's `chosen` move from the list that ends at `end`, or the one tried where this is the awaited choice. */
export function steered(seat: i32, chosen: v128, end: usize): v128 {
  if (seat !== chooser) return chosen;
  const lanes = v128.and(waiting, listedAt(Address.Moves + Listed.Length));
  if (!v128.any_true(lanes)) return chosen;
  waiting = v128.andnot(waiting, lanes);
  if (input(Input.NextTried) === 0) noteChoice(lanes, end);
  return pick(lanes, get(Address.Moves + input(Input.NextTried) * Listed.Length + Listed.Move), chosen);
}
