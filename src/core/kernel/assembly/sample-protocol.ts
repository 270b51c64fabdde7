// What the kernel's sampler and its host agree on. Both compilers read this file, so it holds only enums.

/** The words of a plan, which ../sample-plan.ts explains and writes. */
export const enum PlanWord {
  Holders = 0,
  Groups = 1,
  States = 2,
  TileCount = 3,
  FreeCount = 4,
  /** 1 where tiles are drawn, and the last holder is the boneyard. */
  OrdersBoneyard = 5,
  // Lists.
  /** Four words that seed the dealing. */
  Key = 8,
  /** By holder. */
  Seats = 12,
  Sizes = 20,
  /** By group. */
  GroupSizes = 28,
  /** By place in the list, `high << 4 | low`. */
  Tiles = 56,
  /** By `place * Most.Holders + holder`, a bit for each of the holder's groups that allows the tile. */
  Allowed = 84,
  Length = 308,
}

export const enum Most {
  /** Seven other hands and the boneyard. */
  Holders = 8,
  /** No group is empty, so this bounds the groups too. */
  Tiles = 28,
  /** Enough for any game without draws. Eight hands of three leave four tiles over: 4^7 * 5. */
  States = 81920,
  BoneyardBytes = 32,
}
