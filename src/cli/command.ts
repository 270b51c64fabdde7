/** One of capicu's commands. Values reach `run` as the user typed them, and it is `run` that checks them. */
export interface Command {
  /** As yargs takes it, such as `replay [file]`. */
  readonly usage: string;
  readonly summary: string;
  /**
   * By name. An option with no `value` is a flag; `value` is the placeholder that help shows, such as `N`. One whose
   * placeholder ends in `…` takes every word up to the next option.
   */
  readonly options: Readonly<
    Record<string, { readonly value?: string; readonly help: string; readonly mayBeEmpty?: boolean }>
  >;
  readonly examples: readonly (readonly [command: string, what: string])[];
  /** `words` are the positional arguments. An option given more than once has a list of its values. */
  run(words: string[], options: Record<string, string | string[] | boolean | undefined>): Promise<void> | void;
}
