import {
  closeSync,
  existsSync,
  fdatasync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InputError, RunError } from '../../core/text/errors.js';
import { fileFault } from '../files/files.js';
import { Lock } from './lock.js';
import { sweep } from '../chunks/sweep.js';

/** The disk failed the run, which can go on once that is put right. */
export class DiskError extends RunError {}

/** An unused path under results/. The process id keeps runs that start in the same second apart. */
export function newRunFolder(name: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  let id = process.pid;
  const path = (): string => join('results', `${name}-${stamp}-${id.toString(36)}`);
  while (existsSync(path())) id++;
  return path();
}

function diskError(verb: string, path: string, error: unknown): Error {
  if (error instanceof InputError || error instanceof RunError) return error;
  return new DiskError(`Cannot ${verb} ${path}: ${fileFault(error)}.`);
}

/** Where a log is written again, before it takes the old one's place. */
export function stagedName(log: string): string {
  return `${log}.new`;
}

type Contents = string | Iterable<string | Uint8Array>;

/** Waits until the file or folder is on the disk, after writing `text` to it if there is any. */
async function flush(path: string, text?: Contents, signal?: AbortSignal): Promise<void> {
  const file = await open(path, text === undefined ? 'r' : 'w');
  try {
    if (text !== undefined) await writeFile(file, text, { signal });
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A run's folder: its logs, which grow as it goes, and the files that are written whole. */
export class RunFolder {
  /** By log, its bytes after the last append that succeeded in full. */
  lengths: Readonly<Record<string, number>> = {};
  private readonly logs = new Map<string, number>();

  private constructor(
    readonly path: string,
    private readonly lock: Lock,
  ) {}

  /** Makes the folder if need be, and keeps other runs out until it is closed. */
  static async take(path: string): Promise<RunFolder> {
    try {
      mkdirSync(path, { recursive: true });
    } catch (error) {
      const isMisplaced = ['EEXIST', 'ENOTDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '');
      throw new (isMisplaced ? InputError : RunError)(
        `Cannot make ${path}: ${fileFault(error)}. Choose another --out.`,
      );
    }
    const lock = await Lock.take(path).catch((error: unknown) => Promise.reject(diskError('write to', path, error)));
    return new RunFolder(path, lock);
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  /** A file's bytes, if it is there. */
  sizeOf(name: string): number | undefined {
    return statSync(this.pathOf(name), { throwIfNoEntry: false })?.size;
  }

  read(name: string): Uint8Array | undefined {
    try {
      return this.sizeOf(name) === undefined ? undefined : readFileSync(this.pathOf(name));
    } catch (error) {
      throw diskError('read', this.pathOf(name), error);
    }
  }

  /** Brings each log to its length, dropping whatever lies past it. */
  rewindLogs(lengths: Readonly<Record<string, number>>): void {
    for (const [name, length] of Object.entries(lengths)) {
      this.change(name, () => {
        if (length === 0) writeFileSync(this.pathOf(name), '');
        else if (this.sizeOf(name) !== length) truncateSync(this.pathOf(name), length);
      });
    }
    this.lengths = lengths;
  }

  append(texts: Readonly<Record<string, string>>): void {
    const lengths = { ...this.lengths };
    for (const [name, text] of Object.entries(texts)) {
      if (text === '') continue;
      this.change(name, () => {
        if (!this.logs.has(name)) this.logs.set(name, openSync(this.pathOf(name), 'a'));
        writeFileSync(this.logs.get(name)!, text);
      });
      lengths[name] = (lengths[name] ?? 0) + Buffer.byteLength(text);
    }
    this.lengths = lengths;
    if (Object.values(texts).some(Boolean)) sweep();
  }

  /** Writes a file whole, so that a reader finds the old one or the new. */
  write(name: string, text: string): void {
    const path = this.pathOf(name);
    this.change(name, () => {
      writeFileSync(`${path}.tmp`, text);
      renameSync(`${path}.tmp`, path);
    });
  }

  /** Writes a file whole once the logs so far are on the disk, so that after a power cut it is never ahead of them. */
  async writeAfterLogs(name: string, text: Contents): Promise<void> {
    const path = this.pathOf(name);
    const failing = (file: string) => (error: unknown) => Promise.reject(diskError('write', this.pathOf(file), error));
    for (const [log, descriptor] of [...this.logs]) await promisify(fdatasync)(descriptor).catch(failing(log));
    this.lock.check();
    await flush(`${path}.tmp`, text).catch(failing(name));
    this.change(name, () => renameSync(`${path}.tmp`, path));
    await this.flushNames();
  }

  /** Puts a log's next version on the disk beside it, and gives its length. */
  async stage(log: string, text: Contents, signal?: AbortSignal): Promise<number> {
    const path = this.pathOf(stagedName(log));
    this.lock.check();
    await flush(path, text, signal).catch((error: unknown) => {
      throw signal?.aborted ? error : diskError('write', path, error);
    });
    await this.flushNames();
    return statSync(path).size;
  }

  /** Puts the staged versions of these logs in their places, where that is not yet done. */
  async replaceLogs(logs: readonly string[]): Promise<void> {
    this.closeLogs();
    for (const log of logs.filter((log) => this.sizeOf(stagedName(log)) !== undefined)) {
      this.change(log, () => renameSync(this.pathOf(stagedName(log)), this.pathOf(log)));
    }
    await this.flushNames();
  }

  /** Removes a file, and any half-written one that a kill left in its place. */
  remove(name: string): void {
    for (const file of [name, `${name}.tmp`]) this.change(file, () => rmSync(this.pathOf(file), { force: true }));
  }

  close(): void {
    this.lock.release();
    this.closeLogs();
  }

  private flushNames(): Promise<void> {
    return flush(this.path).catch(() => {}); // not every system can sync a folder
  }

  private closeLogs(): void {
    for (const descriptor of this.logs.values()) closeSync(descriptor);
    this.logs.clear();
  }

  private change(name: string, write: () => void): void {
    try {
      this.lock.check();
      write();
    } catch (error) {
      throw diskError('write', this.pathOf(name), error);
    }
  }
}
