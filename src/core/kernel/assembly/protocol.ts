// What the kernel and its host agree on. Both compilers read this file, so it holds only enums.

/** The words of the kernel's input. */
export const enum Input {
  // The rules.
  Players = 0,
  Teams = 1,
  /** 1 where ends are told apart by what they count, and where that scores. */
  KeepsCount = 2,
  CountScores = 3,
  PassBonus = 4,
  BlockWinner = 5,
  BlockerWinsTies = 6,
  Award = 7,
  CapicuOnEqualEnds = 8,
  DoubleBlankOnBothEnds = 9,
  CapicuPays = 10,
  DoubleBlankPays = 11,
  OpeningPassBonus = 12,
  Target = 13,
  HandSize = 14,
  Draws = 15,
  Reserve = 16,
  /** 1 where a lot leads round 1. */
  LeadsByLot = 17,
  DrawsForDouble = 18,
  NextLead = 19,
  CarriesRoundBonus = 20,
  TieLeadsAsFirst = 21,
  ResetsStreak = 22,
  /** How many sources of points there are. */
  Sources = 23,
  /** How many of users' bonuses can pay, and a bit for each `Fact` that any names. */
  OwnBonuses = 24,
  Named = 25,
  // A search's position, as the seat to move knows it.
  Seat = 26,
  LastToLay = 27,
  /** The turn's number, for a playout's luck. */
  Turn = 28,
  /** 1 before the opening tile. */
  IsOpening = 29,
  Left = 30,
  Right = 31,
  LeftWeight = 32,
  RightWeight = 33,
  /** 1 if that end is a double's last bare side. */
  LeftIsDouble = 34,
  RightIsDouble = 35,
  TilesLaid = 36,
  RoundNumber = 37,
  RoundBonus = 38,
  MoveCount = 39,
  /** By number, the row of the seat to move. */
  Held = 40,
  Unlaid = 47,
  /** By seat, with the boneyard last. */
  Sizes = 54,
  Lacks = 63,
  Opened = 71,
  /** By side. */
  Scores = 79,
  ScoresBeforeRound = 87,
  /** Each is `coversLeft << 8 | covered << 4 | opened`. */
  Moves = 95,
  /** The four words of a match's seed. */
  SeedKey = 109,
  // Who plays: a search has one player, and a match up to four.
  /** By player, a `LanePolicy`. */
  Policies = 113,
  /** By player, `Size.Features` words. */
  Weights = 117,
  // The rules' tables.
  /** By `Finish`: the bonus that it earns, its `Source`, and 1 if it earns the round bonus. */
  Bonuses = 213,
  BonusSources = 219,
  PaysRoundBonus = 225,
  /** By count, what it scores. */
  CountPoints = 231,
  /** By pips, the rounded award. */
  Awards = 263,
  /** The list of round bonuses, and then zeros. */
  RoundBonuses = 432,
  Length = 533,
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
  None,
}

export const enum BlockWinner {
  LightestSide,
  LightestPlayer,
  BlockerOrNext,
}

/** The steps of a bonus's program, which works on a stack. The first four are followed by one word. */
export const enum Step {
  Number,
  Fact,
  /** Takes the condition and the amount, and pays this many points a time. */
  PayOnOut,
  PayOnBlock,
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  Equal,
  Unequal,
  Below,
  AtMost,
  Above,
  AtLeast,
  And,
  Or,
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
  /** The limits on users' bonuses: how many, and the words of each one's program. */
  OwnBonuses = 32,
  ProgramWords = 2000,
  MostSources = 40,
}
