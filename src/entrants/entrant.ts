/** A strategy with every parameter settled. It is plain JSON, so that it can go to any thread or machine. */
export interface Player {
  /** A built-in strategy by name, or a user's file by the hash of its bundle, with its path for messages. */
  readonly source: { readonly builtIn: string } | { readonly file: string; readonly hash: string };
  readonly params: Readonly<Record<string, number | string | boolean | Player>>;
}

export interface Entrant {
  /** Its name in results, unique within a run. */
  readonly label: string;
  /** As it would be typed on the command line, without the label. */
  readonly spec: string;
  /** One player, or two unlike partners. */
  readonly players: readonly Player[];
}

/** Bundled strategy files, by hash. */
export type Bundles = Record<string, string>;

/** Whether playing it runs a user's code: a strategy file or a program, as the player itself or as a parameter. */
export function needsCode({ source, params }: Player): boolean {
  return !('builtIn' in source) || Object.values(params).some((value) => typeof value === 'object' && needsCode(value));
}
