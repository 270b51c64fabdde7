// Code and weights may be megabytes, so each bundle goes to a thread or a process once, and is kept there.
import type { Bundles } from '../../core/chunks/entrant.js';

/** A study may train a model for each of hundreds of variants, so the receiver starts afresh past this many characters. */
const MOST_KEPT = 200_000_000;

export interface Parcel {
  /** Those that the receiver lacks. */
  readonly bundles: Bundles;
  /** Whether it is to forget all the others. */
  readonly isFresh: boolean;
}

export class Sender {
  private readonly sizes = new Map<string, number>();

  constructor(private readonly mostKept = MOST_KEPT) {}

  pack(bundles: Bundles): Parcel {
    const spare = [...this.sizes].reduce((sum, [hash, size]) => (hash in bundles ? sum : sum + size), 0);
    if (spare > this.mostKept) this.sizes.clear();
    const isFresh = this.sizes.size === 0;
    const unsent = Object.entries(bundles).filter(([hash]) => !this.sizes.has(hash));
    for (const [hash, text] of unsent) this.sizes.set(hash, text.length);
    return { bundles: Object.fromEntries(unsent), isFresh };
  }
}

export class Receiver {
  private kept: Bundles = {};

  unpack({ bundles, isFresh }: Parcel): Bundles {
    return (this.kept = Object.assign(isFresh ? {} : this.kept, bundles));
  }
}
