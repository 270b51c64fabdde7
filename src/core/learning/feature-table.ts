// Where each group of one-hot features lies among a network's rows. Stored models depend on it, so any change here
// needs a new model format. docs/tuning.md says what the groups are for.
import { tilesInSet } from '../rules/rules.js';

/** The seats that a network knows of: the next, the one opposite and the previous. */
export const NEIGHBOURS = 3;

/** What is said of a number, for each of the roles that it can have in a move. */
export const enum Role {
  /** Tiles held, by tiles unseen. */
  Suit = 0,
  /** The number, where its double is, and whether this seat has opened it. */
  Double = Suit + 64,
  /** By neighbour: what it has done with the number, by how many such tiles it may hold. */
  Neighbour = Double + 42,
  Length = Neighbour + 3 * 40,
}

export const enum Row {
  // Of a move.
  Opened = 0,
  Kept = Opened + Role.Length,
  Covered = Kept + Role.Length,
  Kind = Covered + Role.Length,
  Playable = Kind + 24,
  /** These two are by neighbour. */
  Fits = Playable + 36,
  Stuck = Fits + 3 * 32,
  Points = Stuck + 3 * 12,
  Count = Points + 12,
  Replies = Count + 52,
  FollowUp = Replies + 24,
  // Of the position.
  Always = FollowUp + 8,
  Suits = Always + 1,
  Sizes = Suits + 128,
  OtherSizes = Sizes + 48,
  Pips = OtherSizes + 36,
  UnseenPips = Pips + 16,
  Turn = UnseenPips + 12,
  Boneyard = Turn + 20,
  RoundBonus = Boneyard + 12,
  ToGo = RoundBonus + 6,
  /** One for each tile of the set, if it is held. Those that only the critic sees come after them. */
  Tiles = ToGo + 36,
}

/** What the critic knows of the hidden tiles. All but the last two are by neighbour. */
export const enum Secret {
  Ends = 0,
  Covered = Ends + 3 * 64,
  Pips = Covered + 3 * 4,
  Spread = Pips + 3 * 16,
  Reply = Spread + 3 * 24,
  PipLead = Reply + 8,
  Length = PipLead + 16,
}

export function visibleRows(maxPip: number): number {
  return Row.Tiles + tilesInSet(maxPip);
}

export function allRows(maxPip: number): number {
  return visibleRows(maxPip) + Secret.Length;
}
