import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, RunError } from '../input/errors.js';
import { fileFault } from '../input/files.js';
import type { LogName } from './batch.js';
import { sweep } from './sweep.js';

/** An unused path under results/. The process id keeps runs that start in the same second apart. */
export function newRunFolder(name: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  let id = process.pid;
  const path = (): string => join('results', `${name}-${stamp}-${id.toString(36)}`);
  while (existsSync(path())) id++;
  return path();
}

/** A run's folder: its logs, which grow as it goes, and the files that are written whole. */
export class RunFolder {
  private readonly logs = new Map<string, number>();

  /** Takes the folder for a new run, unless it holds another run or a file that this one would write. */
  constructor(
    readonly path: string,
    files: readonly string[],
  ) {
    const refuse = (name: string): never => {
      const holds = name === 'run.json' ? 'another run' : `a ${name}, which this run would overwrite`;
      throw new InputError(`${path} already holds ${holds}. Choose another --out, or remove it.`);
    };
    for (const name of ['run.json', ...files]) if (existsSync(join(path, name))) refuse(name);
    try {
      mkdirSync(path, { recursive: true });
    } catch (error) {
      const isMisplaced = ['EEXIST', 'ENOTDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '');
      throw new (isMisplaced ? InputError : RunError)(
        `Cannot make ${path}: ${fileFault(error)}. Choose another --out.`,
      );
    }
    this.guard('run.json', () => {
      try {
        writeFileSync(join(path, 'run.json'), '', { flag: 'wx' });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') refuse('run.json');
        throw error;
      }
    });
  }

  /** Starts each log with its header. */
  begin(headers: Partial<Record<LogName, string>>): void {
    for (const name of Object.keys(headers))
      this.guard(name, () => this.logs.set(name, openSync(join(this.path, name), 'a')));
    this.append(headers);
  }

  append(logs: Partial<Record<LogName, string>>): void {
    for (const [name, text] of Object.entries(logs)) {
      if (text !== '') this.guard(name, () => writeFileSync(this.logs.get(name)!, text));
    }
    if (this.logs.size > 0) sweep();
  }

  /** Writes a file whole, so that a reader finds the old one or the new. */
  write(name: string, text: string): void {
    const path = join(this.path, name);
    this.guard(name, () => {
      writeFileSync(`${path}.tmp`, text);
      renameSync(`${path}.tmp`, path);
    });
  }

  close(): void {
    for (const descriptor of this.logs.values()) closeSync(descriptor);
    this.logs.clear();
  }

  private guard(name: string, write: () => void): void {
    try {
      write();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new RunError(`Cannot write ${join(this.path, name)}: ${fileFault(error)}.`);
    }
  }
}
