// What the kernel and its host agree on. Both compilers read this file, so it holds only enums.

/** The words of the kernel's input. */
export const enum Input {
  // The rules.
  Players = 0,
  Teams = 1,
  /** 1 where the ends score. */
  Counted = 2,
  PassBonus = 3,
  LightestPlayer = 4,
  BlockerWinsTies = 5,
  Award = 6,
  CapicuOnEqualEnds = 7,
  DoubleBlankOnBothEnds = 8,
  CapicuPays = 9,
  DoubleBlankPays = 10,
  OpeningPassBonus = 11,
  // The position, as the seat to move knows it.
  Seat = 12,
  LastToLay = 13,
  TurnCount = 14,
  /** 1 before the opening tile. */
  IsOpening = 15,
  Left = 16,
  Right = 17,
  LeftWeight = 18,
  RightWeight = 19,
  // The search.
  Policy = 20,
  MoveCount = 21,
  /** 1 when `odds` is filled in. */
  HasOdds = 22,
  // Lists.
  /** Four words that seed the dealing. */
  DealKey = 24,
  /** By number, the row of the seat to move. */
  Held = 28,
  Unseen = 36,
  /** By number, the row of tiles that the lead shows were not dealt. */
  Undealt = 44,
  /** By seat, with the boneyard last. */
  Sizes = 52,
  Lacks = 61,
  Opened = 69,
  /** By side, its points in this round so far. */
  Points = 77,
  /** By side, the points in this round that reach the target. */
  PointsToWin = 85,
  /** By `Finish`, the bonuses that it earns. */
  Bonuses = 93,
  /** Each is `coversLeft << 8 | covered << 4 | opened`. */
  Moves = 98,
  /** By feature, in the heuristic's order. */
  Weights = 112,
  /** By count, what it scores. */
  CountPoints = 144,
  /** By pips, the rounded award. */
  Awards = 176,
  Length = 352,
}

export const enum Finish {
  Unwon,
  Out,
  Capicu,
  DoubleBlank,
  Block,
}

export const enum Award {
  Opponents,
  All,
  Difference,
}

export const enum LanePolicy {
  Random,
  PipDump,
  Heuristic,
}

export const enum Size {
  Lanes = 16,
  /** The most worlds that one call deals. */
  Block = 512,
  MostMoves = 14,
  /** A dealt hand is seven rows and its pips, a vector each. */
  HandBytes = 128,
  /** Sixteen worlds: eight hands and a boneyard. */
  BatchBytes = 1152,
  /** Odds are listed by `seat << 8 | tile`. */
  Odds = 2048,
}
