// What the networks' kernels and their hosts agree on. Both compilers read this file, so it holds only enums.

/** A network sums a row for each active feature, and has two ReLU layers and one output. */
export const enum Width {
  Policy = 64,
  Critic = Policy,
  Second = 32,
}

/** A list of active features, in 16-bit words. A choice has one that its moves share, and then one for each move. */
export const enum List {
  /** How many of the features the policy may see, and how many there are with the critic's. */
  Visible = 0,
  All = 1,
  Features = 2,
  Length = 64,
}

export const enum Most {
  /** More than the largest set has features. */
  Features = 2048,
  /** So the last row is all zeros, and can fill out a list. */
  BlankRow = Features - 1,
  /** The lists of one choice, and of one round of training. */
  ChoiceLists = 384,
  RoundLists = 4096,
  /** The rows that the policy's first layer adds in one step. */
  RowsAtOnce = 6,
  /** The tiles of a hand that are features. */
  TilesListed = 24,
}

/** Where the kernels find the policy's weights, in bytes. The first layer comes first, a row for each feature. */
export const enum Image {
  /** By pair of inputs and then by output, the pair's two weights. */
  Second = Most.Features * Width.Policy * 2,
  /** A word for each output of the second layer. */
  Biases = Second + Width.Policy * Width.Second * 2,
  Last = Biases + Width.Second * 4,
  Length = Last + Width.Second * 4,
}

/** In play a weight of the first layer is a whole number of 2^-9, and any other of 2^-10. */
export const enum Bits {
  First = 9,
  Later = 10,
}
