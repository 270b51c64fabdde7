/** A strategy or model that `capicu play` was given with `--with`. */
export interface Guest {
  readonly label: string;
  readonly description?: string;
  /** Its module, as an address from the page's. */
  readonly url: string;
}

/** What `capicu play` tells the page, in table.json. */
export interface Manifest {
  /** The rules that the page offers first, where the command named any. */
  readonly rules?: object;
  readonly records?: { readonly name: string; readonly url: string };
  readonly guests: readonly Guest[];
}
