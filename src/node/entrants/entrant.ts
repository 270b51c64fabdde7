import type { Program } from '../programs/command.js';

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

/** Starts the hash of every model, and of no code. */
export const MODEL_MARK = 'model-';

/** A strategy with every parameter settled. It is plain JSON, so that it can go to any thread or machine. */
export interface Player {
  /**
   * A built-in strategy by name; a user's file by the hash of its code, with its path for messages; or a program. A
   * hash also covers any program's command. A model is only ever a parameter's value.
   */
  readonly source:
    { readonly builtIn: string } | FileSource | { readonly program: Program; readonly hash: string } | ModelSource;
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

/** Bundled strategy files and the text of models, by hash. */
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

export function filesOf(player: Player): FileSource[] {
  return sourcesOf(player).filter((source) => 'file' in source);
}

/** `bundles` without the models that none of `players` uses, since each is large. */
export function bundlesFor(players: readonly Player[], bundles: Bundles): Bundles {
  const used = new Set(players.flatMap(modelsOf).map(({ hash }) => hash));
  return Object.fromEntries(Object.entries(bundles).filter(([hash]) => !hash.startsWith(MODEL_MARK) || used.has(hash)));
}

export function needsProgram(player: Player): boolean {
  return sourcesOf(player).some((source) => 'program' in source);
}

/** Whether playing it runs a user's code: a strategy file or a program, as the player itself or as a parameter. */
export function needsCode(player: Player): boolean {
  return sourcesOf(player).some((source) => 'file' in source || 'program' in source);
}
