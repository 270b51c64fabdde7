// Where each group of the policy's one-hot features lies among its rows. Stored models depend on it, so any change here
// needs a new model format. Both compilers read this file, so it holds only enums.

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
