import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { readDefinition, type Definition } from '../../core/bots/definition.js';
import type { Rules } from '../../core/rules/rules.js';
import { InputError } from '../../core/text/errors.js';
import { bundleFile } from './bundle.js';
import { codeHash, mayBeSame, programHash } from './code-hash.js';
import type { Bundles, FileSource, PlaybookSource } from '../../core/chunks/entrant.js';
import { explainError, importBundle } from './modules.js';
import { loadPlaybook, readPlaybookFile } from './playbooks.js';
import { findFile, fromWorkingDirectory, isPlaybook } from '../files/paths.js';
import { checkProgram, readProgram } from '../programs/command.js';
import type { Tuned } from './tuned.js';

/** Tries each file somewhere that it can be stopped, before this thread runs any of it. */
export interface Auditions {
  /** Gets ready while the file is compiled. */
  prepare(): void;
  /** Rejects if the file hangs or crashes as it loads, or as it gives its defaults for `rules`. */
  hold(source: FileSource, bundle: string, rules?: Rules): Promise<void>;
}

interface StrategyFile {
  readonly source: FileSource | PlaybookSource;
  readonly definition: Definition;
}

/** Compiles, hashes and loads one run's strategy files and playbooks, each once, and adds them to `bundles`. */
export class StrategyFiles {
  private readonly files = new Map<string, StrategyFile>();

  constructor(
    private readonly bundles: Bundles,
    private readonly warn: (warning: string) => void,
    private readonly rules?: Rules,
    private readonly auditions?: Auditions,
  ) {}

  /** `path` is absolute and real. */
  async at(path: string): Promise<StrategyFile> {
    if (!this.files.has(path)) this.files.set(path, isPlaybook(path) ? this.playbook(path) : await this.read(path));
    return this.files.get(path)!;
  }

  /** Warns of each file that is no longer what a best.json was tuned with. */
  async checkTuned({ code }: Tuned, tunedPath: string): Promise<void> {
    for (const [route, hash] of Object.entries(code)) {
      const path = findFile(route, dirname(tunedPath));
      const source = path === undefined ? undefined : this.files.get(realpathSync(path))?.source;
      if (!source || (await mayBeSame(String(hash), source))) continue;
      this.warn(
        `${'file' in source ? source.file : source.playbook} has changed since ${fromWorkingDirectory(tunedPath)} was tuned, so its values may no longer suit it.`,
      );
    }
  }

  private playbook(path: string): StrategyFile {
    const source = readPlaybookFile(fromWorkingDirectory(path), this.bundles);
    return { source, definition: loadPlaybook(source, this.bundles).definition };
  }

  private async read(path: string): Promise<StrategyFile> {
    this.auditions?.prepare();
    const { text, ownCode } = await bundleFile(path);
    const source = { file: fromWorkingDirectory(path), hash: codeHash(ownCode) };
    await this.auditions?.hold(source, text, this.rules);
    const exported = await importBundle(source, text).catch((error: unknown) => {
      throw new InputError(`${source.file} failed as it loaded: ${explainError(error)}`);
    });
    const definition = readDefinition(exported, source.file);
    const { strategy } = definition;
    const program = 'exec' in strategy ? readProgram(strategy.exec, dirname(path)) : undefined;
    if (program) checkProgram(program);
    const whole = program ? { ...source, program, hash: programHash(program, ownCode) } : source;
    this.bundles[whole.hash] = text;
    definition.warnings.forEach(this.warn);
    if (/\bMath\.random\b/.test(ownCode)) {
      this.warn(
        `${source.file} uses Math.random, so the same seed may not give the same games. Use the random that choose is given.`,
      );
    }
    return { source: whole, definition };
  }
}
