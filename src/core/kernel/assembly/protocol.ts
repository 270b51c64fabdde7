// What the kernel and its host agree on. Both compilers read this file, so it holds only enums.

/** The words of the kernel's input. */
export const enum Input {
  // The rules.
  Players,
  Teams,
  /** 255 where ends are told apart by what they count, and by being a double's. */
  TellsCounts,
  TellsDoubles,
  /** 1 where the count scores. */
  CountScores,
  PassBonus,
  BlockWinner,
  BlockerWinsTies,
  Award,
  CapicuOnEqualEnds,
  DoubleBlankOnBothEnds,
  OpeningPassBonus,
  Target,
  HandSize,
  Draws,
  Reserve,
  /** 1 where a lot leads round 1. */
  LeadsByLot,
  DrawsForDouble,
  NextLead,
  CarriesRoundBonus,
  TieLeadsAsFirst,
  ResetsStreak,
  FinishesExactly,
  /** How many of a round's doubles are spinners. */
  Spinners,
  /** How many sources of points there are. */
  Sources,
  /** The `Keeps` of the rules and the players together. */
  Keeps,
  // A search's position, as the seat to move knows it.
  Seat,
  Opener,
  LastToLay,
  /** The turn's number, for a playout's luck. */
  Turn,
  /** 1 before the opening tile. */
  IsOpening,
  EndCount,
  SpinnersLeft,
  TilesLaid,
  UnlaidPips,
  Passes,
  Lead,
  LeadNumbers,
  /** A bit for each seat that has passed or drawn. */
  Passed,
  RoundNumber,
  RoundBonus,
  MoveCount,
  /** The index of the move to try at the seat's next choice, or -1 to leave that to the policy. */
  NextTried,
  /** By number, the row of the seat to move. */
  Held,
  Unlaid = Held + 7,
  /** By slot, the engine's end, and what it adds to the count. */
  Ends = Unlaid + 7,
  Weights = Ends + 16,
  /** By seat, with the boneyard last. */
  Sizes = Weights + 16,
  Lacks = Sizes + 9,
  Opened = Lacks + 8,
  Covered = Opened + 8,
  /** Both of a seat's `Lane.Dealings`, 16 bits each. */
  Dealings = Covered + 8,
  /** By side. */
  Scores = Dealings + 8,
  ScoresBeforeRound = Scores + 8,
  SidePasses = ScoresBeforeRound + 8,
  /** Each as `Listed.Move` has it, or an opening tile. */
  Moves = SidePasses + 8,
  /** The four words of a match's seed. */
  SeedKey = Moves + 84,
  /** By player, a `LanePolicy`. A search has one player, and a match up to four. */
  Policies = SeedKey + 4,
  // A `PairRequest`.
  /** A bit for each player whose choices branch. */
  Learners = Policies + 4,
  Terms,
  Reach,
  WinWorth,
  // The rules' tables.
  /** By `Event`, and one more: the first of users' bonuses that it pays. */
  FirstBonuses,
  /** By such a bonus, its `Source`. */
  OwnSources = FirstBonuses + 5,
  /** By `Finish`: the bonus that it earns, its `Source`, and 1 if it earns the round bonus. */
  Bonuses = OwnSources + 32,
  BonusSources = Bonuses + 6,
  PaysRoundBonus = BonusSources + 6,
  /** By count, what it scores. */
  CountPoints = PaysRoundBonus + 6,
  /** By pips, the rounded award. */
  Awards = CountPoints + 96,
  /** The list of round bonuses, and then zeros. */
  RoundBonuses = Awards + 169,
  Length = RoundBonuses + 101,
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

/** What pays a user's bonus. */
export const enum Event {
  Lay,
  Pass,
  Out,
  Block,
  Count,
}

/** The places of generated routines in the kernel's table: one for each player and `Event`, and one for pairs. */
export const enum Routine {
  Players = 1,
  Events = 5,
  Describe = 9,
  Count = 10,
}

export const enum NextLead {
  Rotate,
  Winner,
  AsFirst,
}

/** Every player goes by a score. The first two are quicker ways for the simplest. */
export const enum LanePolicy {
  /** No weights. */
  Random,
  /** Only a weight above 0 for `pips`. */
  PipDump,
  /** A generated routine. */
  Lines,
  /** A trained model, whose features a routine lists. */
  Network,
}

/** A block of pairs of moves. */
export const enum Pairs {
  /** A block is passed on once it has this many, and has room for 16 more rounds' after that. */
  Full = 608,
  Room = 1056,
  MostTerms = 768,
  /** Where each part begins. By pair, a word for the other move's lead less the real one, and the same of their scores. */
  Changes = 0,
  Scores = 4 * Room,
  /** By term, 16 bits a pair for the other move, and then for the one made. */
  Columns = 8 * Room,
  Bytes = Columns + MostTerms * 4 * Room,
}

/** Where each list of a move's playouts begins, in words. The searcher's points come first. */
export const enum Result {
  /** The best other side's points. */
  Other = 512,
  Finish = 2 * Other,
  /** The side that won the round, if one did. */
  Winner = 3 * Other,
  /** By side, its score in the game. A broken streak has not wiped it. */
  Scores = 4 * Other,
  /** Of the searcher's next choice: its key, and how many moves it has. */
  NextKey = 12 * Other,
  NextMoves = 13 * Other,
  Length = 14 * Other,
}

/** The words of what a seat had to choose from in one world. With fewer than two moves, the rest mean nothing. */
export const enum Reading {
  Moves,
  /** The index of the move that it made. */
  Made,
  Scores,
  Length = Scores + 84,
}

export const enum Size {
  Lanes = 16,
  /** The most worlds that one call deals. */
  Block = 512,
  /** Two to begin with, and two more for each spinner. */
  MostEnds = 2 + 2 * 7,
  /** Each number may show on two kinds of end, with six of its tiles unlaid. */
  MostMoves = 84,
  /** A dealt hand is seven rows and its pips, a vector each. */
  HandBytes = 128,
  /** Sixteen worlds: eight hands and a boneyard. */
  BatchBytes = 1152,
  /** The most that one player's weights take. */
  WeightWords = 1024,
  /** The most seats in a match, and the most games that it plays at once. */
  MatchSeats = 4,
  MatchGames = 2048,
  OwnBonuses = 32,
  MostSources = 40,
}
