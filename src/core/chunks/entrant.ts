/** A shell command, and the folder that it runs in as a path from the working directory. */
export interface Program {
  readonly command: string;
  readonly folder: string;
}

/** A model, by its path from the working directory or its shipped name, and the hash of its content. */
export interface ModelSource {
  readonly model: string;
  readonly hash: string;
}

/** A strategy file, by its path from the working directory and the hash of its code, with any program that it wraps. */
export interface FileSource {
  readonly file: string;
  readonly hash: string;
  readonly program?: Program;
}

/** A playbook, by its path from the working directory and the hash of its meaning. */
export interface PlaybookSource {
  readonly playbook: string;
  readonly hash: string;
}

export const MODEL_MARK = 'model-';
export const PLAYBOOK_MARK = 'playbook-';

/** Whether a hash is of a model or a playbook, and so of no code. */
export function isData(hash: string): boolean {
  return hash.startsWith(MODEL_MARK) || hash.startsWith(PLAYBOOK_MARK);
}

/** A strategy with every parameter settled. It is plain JSON, so that it can go to any thread or machine. */
export interface Player {
  /**
   * A built-in strategy by name; a user's file by the hash of its code, with its path for messages; a playbook; or a
   * program. A hash also covers any program's command. A model is only ever a parameter's value.
   */
  readonly source:
    | { readonly builtIn: string }
    | FileSource
    | PlaybookSource
    | { readonly program: Program; readonly hash: string }
    | ModelSource;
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

/** Bundled strategy files and the text of models and playbooks, by hash. */
export type Bundles = Record<string, string>;

export function sourcesOf({ source, params }: Player): Player['source'][] {
  return [source, ...Object.values(params).flatMap((value) => (typeof value === 'object' ? sourcesOf(value) : []))];
}

export function isModel(value: Player['params'][string] | undefined): value is Player & { source: ModelSource } {
  return typeof value === 'object' && 'model' in value.source;
}

export function modelsOf(player: Player): ModelSource[] {
  return sourcesOf(player).filter((source) => 'model' in source);
}

export function playbooksOf(player: Player): PlaybookSource[] {
  return sourcesOf(player).filter((source) => 'playbook' in source);
}

export function filesOf(player: Player): FileSource[] {
  return sourcesOf(player).filter((source) => 'file' in source);
}

/** `bundles` without the data that none of `players` uses, since a study may make much of it. */
export function bundlesFor(players: readonly Player[], bundles: Bundles): Bundles {
  const used = new Set(players.flatMap(sourcesOf).flatMap((source) => ('hash' in source ? source.hash : [])));
  return Object.fromEntries(Object.entries(bundles).filter(([hash]) => !isData(hash) || used.has(hash)));
}

export function needsProgram(player: Player): boolean {
  return sourcesOf(player).some((source) => 'program' in source);
}

/** Whether playing it runs a user's code: a strategy file or a program, as the player itself or as a parameter. */
export function needsCode(player: Player): boolean {
  return sourcesOf(player).some((source) => 'file' in source || 'program' in source);
}
