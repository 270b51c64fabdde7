// Both compilers read this file, so it holds only an enum.

export const enum Most {
  /** A playbook's lines, a shortlist and the host's own columns, with room for the last tile of a product. */
  Columns = 384,
  Parents = 128,
  Factors = 256,
}
