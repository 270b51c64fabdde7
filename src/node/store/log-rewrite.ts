import { closeSync, openSync } from 'node:fs';
import type { LogName } from '../../core/chunks/batch.js';
import { CHECKPOINT, checkpointText, unusable, type Checkpoint } from './checkpoint-file.js';
import { stagedName, type RunFolder } from './folder.js';
import { BYTES, DamagedLog, LogLines } from './log-lines.js';

const LOGS: readonly LogName[] = ['games.jsonl', 'games.csv', 'rounds.csv'];
const WRITE_BYTES = 1 << 17;

export interface Rewrite {
  /** A logged game's new number: NaN if the run never had such a game, and none if it is to be dropped. */
  renumber(game: number): number | undefined;
  /** By its new number, a figure that grows with a game's place in the logs. */
  order(game: number): number;
}

/** Lines that are already in order, and the one of them that comes next. */
class Part {
  /** Infinity once there are no more. */
  order = -Infinity;
  private game = 0;

  constructor(
    private readonly lines: LogLines,
    private readonly rewrite: Rewrite,
  ) {
    this.advance();
  }

  take(): string {
    const line = this.lines.numbered(this.game);
    this.advance();
    return line;
  }

  private advance(): void {
    const { lines, rewrite, order: last } = this;
    while (lines.next()) {
      if (lines.game === undefined) return;
      const game = rewrite.renumber(lines.game);
      if (game === undefined) continue;
      this.game = game;
      this.order = rewrite.order(game);
      if (this.order >= last) return;
      throw new DamagedLog();
    }
    this.order = Infinity;
  }
}

function* rewritten(folder: RunFolder, name: LogName, from: Checkpoint, rewrite: Rewrite): Generator<Uint8Array> {
  const length = from.lengths[name];
  const lateFrom = from.lateFrom ? (from.lateFrom[name] ?? 0) : length;
  const descriptor = openSync(folder.pathOf(name), 'r');
  try {
    const early = new Part(new LogLines(descriptor, name, 0, lateFrom), rewrite);
    const late = new Part(new LogLines(descriptor, name, lateFrom, length), rewrite);
    let text = '';
    while (Math.min(early.order, late.order) < Infinity) {
      text += (early.order <= late.order ? early : late).take();
      if (text.length < WRITE_BYTES) continue;
      yield Buffer.from(text, BYTES);
      text = '';
    }
    yield Buffer.from(text, BYTES);
  } catch (error) {
    throw error instanceof DamagedLog ? unusable(folder, name, 'has been edited or damaged') : error;
  } finally {
    closeSync(descriptor);
  }
}

function dropStaged(folder: RunFolder): void {
  for (const name of LOGS) folder.remove(stagedName(name));
}

/** Finishes a rewrite that the checkpoint has taken up, or clears away one that it has not. */
export async function settleLogs(folder: RunFolder, { staged, ...settled }: Checkpoint): Promise<Checkpoint> {
  if (staged) {
    await folder.replaceLogs(staged);
    await folder.writeAfterLogs(CHECKPOINT, checkpointText(settled));
  }
  dropStaged(folder);
  return settled;
}

/**
 * Writes each log again beside itself, with its late lines in their places. Saving the checkpoint that `next` makes
 * for them is the one step that commits: a kill before it leaves the old logs in force, and a kill after it the new.
 */
export async function rewriteLogs(
  folder: RunFolder,
  from: Checkpoint,
  rewrite: Rewrite,
  next: (lengths: Checkpoint['lengths']) => Checkpoint,
  signal?: AbortSignal,
): Promise<Checkpoint> {
  const staged = LOGS.filter((name) => from.lengths[name] > 0);
  const lengths = { ...from.lengths };
  let checkpoint: Checkpoint;
  try {
    for (const name of staged) lengths[name] = await folder.stage(name, rewritten(folder, name, from, rewrite), signal);
    checkpoint = { ...next(lengths), staged };
    await folder.writeAfterLogs(CHECKPOINT, checkpointText(checkpoint));
  } catch (error) {
    dropStaged(folder);
    throw error;
  }
  return settleLogs(folder, checkpoint);
}
