// What is kept of a finished game, whichever engine played it. The kernel's compiler reads this too, so it holds only enums.

/** Where points come from. */
export const enum Source {
  Award,
  Count,
  RoundBonus,
  CapicuBonus,
  DoubleBlankBonus,
  BlockBonus,
  PassBonus,
  OpeningPassBonus,
}

/** The words of a game's scoresheet. */
export const enum Sheet {
  Rounds = 0,
  Blocked = 1,
  Tied = 2,
  FirstOpener = 3,
  /** A side, or -1, as are the next two. */
  FirstRoundWinner = 4,
  FirstToHalfway = 5,
  Winner = 6,
  /** A column for each side, which ends with a word for each source of points. */
  Columns = 7,
}

export const enum Column {
  Score = 0,
  RoundsWon = 1,
  Capicus = 2,
  DoubleBlanks = 3,
  /** In column `n`, the rounds won by the side `n` places after the round's opener. */
  PlaceWins = 4,
  /** By `Source`. */
  Points = 5,
}
