/** A shell command, and the folder that it runs in as a path from the working directory. */
export interface Program {
  readonly command: string;
  readonly folder: string;
}

/** A strategy with every parameter settled. It is plain JSON, so that it can go to any thread or machine. */
export interface Player {
  /**
   * A built-in strategy by name; a user's file by the hash of its code, with its path for messages; or a program. A
   * hash also covers any program's command, and the files that it names.
   */
  readonly source:
    | { readonly builtIn: string }
    | { readonly file: string; readonly hash: string; readonly program?: Program }
    | { readonly program: Program; readonly hash: string };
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

function sourcesOf({ source, params }: Player): Player['source'][] {
  return [source, ...Object.values(params).flatMap((value) => (typeof value === 'object' ? sourcesOf(value) : []))];
}

export function needsProgram(player: Player): boolean {
  return sourcesOf(player).some((source) => 'program' in source);
}

/** Whether playing it runs a user's code: a strategy file or a program, as the player itself or as a parameter. */
export function needsCode(player: Player): boolean {
  return sourcesOf(player).some((source) => !('builtIn' in source));
}
