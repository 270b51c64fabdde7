// What a bonus's expressions are made of, as numbers. The kernel's compiler reads this too, so it holds only enums.

/** In the order of `FACTS`. */
export const enum Fact {
  Round,
  High,
  Low,
  Double,
  Laid,
  Left,
  Count,
  EqualEnds,
  DoubleEnd,
  Passes,
  SidePasses,
  OwnScore,
  OtherScore,
  OwnPips,
  OtherPips,
  Length,
}

export const enum Limit {
  /** Every step of an expression is held within this, either side of 0. */
  Step = 2147483647,
  Payout = 100000,
}
