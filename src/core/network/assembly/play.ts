// Scores a choice's moves from lists of their features. ../../learning/scorer.ts is its host.
import { addRows, HIDDEN_BYTES, scoreHidden, ZEROS } from './layers';
import { Image, List, Most } from './shape';

export const NETWORK = memory.data(Image.Length, 16);
export const LISTS = memory.data(Most.ChoiceLists * List.Length * 2, 16);
export const SCORES = memory.data(Most.ChoiceLists * 4, 16);

const SHARED = memory.data(HIDDEN_BYTES, 16);
const HIDDEN = memory.data(HIDDEN_BYTES, 16);

function sumRows(list: usize, from: usize, to: usize): void {
  const end = list + (List.Features + <i32>load<u16>(list, List.Visible * 2)) * 2;
  store<v128>(end, i16x8.splat(<i16>Most.BlankRow));
  for (let at = list + List.Features * 2; at < end; at += Most.RowsAtOnce * 2, from = to)
    addRows(NETWORK, at, 2, from, to);
}

export function scoreMoves(moves: i32): void {
  sumRows(LISTS, ZEROS, SHARED);
  for (let move = 0; move < moves; move++) {
    sumRows(LISTS + (move + 1) * List.Length * 2, SHARED, HIDDEN);
    store<i32>(SCORES + move * 4, scoreHidden(NETWORK, HIDDEN));
  }
}
