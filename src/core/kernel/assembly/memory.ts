// The memory that the kernel shares with generated code, at fixed addresses. Both compilers read this file, so it holds
// only enums. A generated routine may read any of it, and writes only scores, payouts or where it is told.

export const enum Address {
  /** By byte, a vector of it. */
  Splats = 0,
  /** By bonus, a word for each lane. */
  Payouts = 8192,
  /** The moves to weigh, each `Listed.Length` long. */
  Moves = 10240,
  /** The build keeps the compiler's own data above this. */
  End = 20480,
}

/** An end among spinners is the engine's: one of these kinds, plus its number. */
export const enum End {
  Uncounted = 16,
  Plain = 32,
  Double = 48,
  Spinner = 64,
  /** The bits of the number. */
  Number = 7,
  /** What an empty slot holds. No tile has this number. */
  Absent = End.Number,
}

/** The layouts of rounds with spinners, which have these vectors in place of `Lane`'s two ends. */
export const enum Spread {
  /** By slot, an `End`, and what it adds to the count. */
  Ends = 4096,
  Weights = Ends + 256,
  EndCount = Weights + 256,
  SpinnersLeft = EndCount + 16,
  Count = SpinnersLeft + 16,
  /** A bit for each open number. */
  Numbers = Count + 16,
  /** One word: the most ends that any lane has. */
  SlotsInUse = Numbers + 16,
}

/** The state of the 16 rounds in play: a vector of bytes each, unless it says otherwise. */
export const enum Lane {
  /** The two ends' numbers, what each adds to the count, and a mask of those that are a double's last bare side. */
  Left = Spread.SlotsInUse + 16,
  Right = Left + 16,
  LeftWeight = Right + 16,
  RightWeight = LeftWeight + 16,
  LeftIsDouble = RightWeight + 16,
  RightIsDouble = LeftIsDouble + 16,
  /** A mask while opening tiles are weighed. */
  Opens = RightIsDouble + 16,
  /** How many tiles may still be drawn. */
  Drawable = Opens + 16,
  Laid = Drawable + 16,
  /** Of the last tile: the number that it covered, the one that it opened, the other end's, and its player's tiles. */
  Cover = Laid + 16,
  Open = Cover + 16,
  Far = Open + 16,
  TilesLeft = Far + 16,
  /** The passes since the last tile, and those of the side that has just passed since its own. */
  Passes = TilesLeft + 16,
  SidePasses = Passes + 16,
  /** The opening tile's higher half, and a bit for each of its numbers. */
  Lead = SidePasses + 16,
  LeadNumbers = Lead + 16,
  /** While bonuses are worked out: a mask of the lanes that are paid, and the side that is. */
  Paid = LeadNumbers + 16,
  PaidSide = Paid + 16,
  /** The seven rows of every tile that is not yet laid, and their pips. */
  Unlaid = PaidSide + 16,
  UnlaidPips = Unlaid + 112,
  /** A word for each lane, as is each side's score. */
  Round = UnlaidPips + 16,
  RoundBonus = Round + 64,
  /** The address of the next tile to be drawn. */
  NextTiles = RoundBonus + 64,
  Scores = NextTiles + 64,
  /** By seat, two vectors: the numbers that it has laid any tile on, and those that it has left open on the other end. */
  Dealings = Scores + 512,
  /** Eight seats, each `Slot.Length` long. */
  Seats = Dealings + 256,
}

/** Where a seat's vectors lie, after its seven rows. */
export const enum Slot {
  Pips = 112,
  Size = 128,
  /** A bit for each number. */
  Lacks = 144,
  Opened = 160,
  Covered = 176,
  /** Masks. */
  Passed = 192,
  Led = 208,
  /** Of the side with this seat's number: its passes since it last laid, and a mask if it began the round with points. */
  SidePasses = 224,
  HadPoints = 240,
  Length = 256,
}

/** A bit for each part of the state that is kept up only when some routine reads it. */
export const enum Keeps {
  /** The unlaid tiles, and what each seat lacks and has opened. */
  Rows = 1,
  /** What each seat has covered, whether it has passed or led, and the opening tile. */
  Past = 2,
  /** From `Laid` to `TilesLeft`. */
  LastTile = 4,
  Passes = 8,
  Count = 16,
  Doubles = 32,
  Scores = 64,
  Round = 128,
  Dealings = 256,
}

export const enum Listed {
  /** The tile's open half, plus `OnRight` times the slot of the end that it covers. */
  Move = 0,
  OnRight = 8,
  /** Its bit in the row of the end that it covers, or a mask among spinners; neither in a lane with no more moves. */
  LeftBit = 16,
  RightBit = 32,
  /** A word for each lane. */
  Scores = 48,
  Length = 112,
}

/** What a network's routine writes for a listed move: features, each a 16-bit row for every lane. */
export const enum Encoded {
  Feature = 32,
  /** The same in every lane: how many neighbours there are, and how many rows the move has. */
  Neighbours = 0,
  MoveFeatures = Feature,
  /** By neighbour. */
  StuckOdds = 2 * Feature,
  Position = StuckOdds + 3 * Feature,
  Move = Position + 18 * Feature,
  /** So a move's place in the list gives its place here. */
  PerListedByte = 16,
  Length = Listed.Length * PerListedByte,
}
