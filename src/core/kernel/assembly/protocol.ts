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
  Target = 12,
  HandSize = 13,
  Draws = 14,
  Reserve = 15,
  /** 1 where a lot leads round 1. */
  LeadsByLot = 16,
  DrawsForDouble = 17,
  NextLead = 18,
  CarriesRoundBonus = 19,
  // A search's position, as the seat to move knows it.
  Seat = 20,
  LastToLay = 21,
  /** The turn's number, for a playout's luck. */
  Turn = 22,
  /** 1 before the opening tile. */
  IsOpening = 23,
  Left = 24,
  Right = 25,
  LeftWeight = 26,
  RightWeight = 27,
  RoundBonus = 28,
  MoveCount = 29,
  /** By number, the row of the seat to move. */
  Held = 30,
  Unlaid = 37,
  /** By seat, with the boneyard last. */
  Sizes = 44,
  Lacks = 53,
  Opened = 61,
  /** By side. */
  Scores = 69,
  ScoresBeforeRound = 77,
  /** Each is `coversLeft << 8 | covered << 4 | opened`. */
  Moves = 85,
  /** The four words of a match's seed. */
  SeedKey = 99,
  // Who plays: a search has one player, and a match up to four.
  /** By player, a `LanePolicy`. */
  Policies = 103,
  /** By player, `Size.Features` words. */
  Weights = 107,
  // The rules' tables.
  /** By `Finish`: the bonus that it earns, its `Source`, and 1 if it earns the round bonus. */
  Bonuses = 203,
  BonusSources = 209,
  PaysRoundBonus = 215,
  /** By count, what it scores. */
  CountPoints = 221,
  /** By pips, the rounded award. */
  Awards = 253,
  /** The list of round bonuses, and then zeros. */
  RoundBonuses = 422,
  Length = 523,
}

/** How a round ended. Those from `Out` on have a winner. */
export const enum Finish {
  Target,
  Tied,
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

export const enum NextLead {
  Rotate,
  Winner,
  AsFirst,
}

/** Every player goes by its weights. The first three are quicker ways for weights that are mostly 0. */
export const enum LanePolicy {
  /** No weights. */
  Random,
  /** Only a weight above 0 for `pips`. */
  PipDump,
  /** Only `playable`, `points` and `pips`. */
  Greedy,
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
  Features = 24,
  /** The most seats in a match, and the most games that it plays at once. */
  MatchSeats = 4,
  MatchGames = 2048,
}
