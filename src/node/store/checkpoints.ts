import { createHash } from 'node:crypto';
import type { ChunkResult } from '../../core/chunks/batch.js';
import {
  CHECKPOINT,
  checkpointText,
  JOURNAL,
  type Checkpoint,
  type Identity,
  type SavedRun,
  type Standing,
} from './checkpoint-file.js';
import type { RunFolder } from './folder.js';
import { rewriteLogs, type Rewrite } from './log-rewrite.js';
import type { Tally } from '../../core/chunks/tally.js';

const SAVE_MS = 1000;

/**
 * Saves a run as it goes, and hands a resumed one its batches back in order. A batch goes to the journal only when
 * the next one plays, so the last is always open to more games.
 */
export class Checkpoints {
  private readonly journalHash = createHash('sha256');
  /** The saved batches that have not been asked for yet, as JSON, the next one last. */
  private readonly unclaimed: string[];
  private latest?: Standing<unknown>;
  /** Journal lines that wait for the next save: a search has hundreds of small batches a second. */
  private unwritten = '';
  /** The checkpoint as play began. */
  private first = '';
  private isBehind = true;
  private saving?: Promise<void>;
  private failure?: unknown;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly folder: RunFolder,
    private readonly identity: Identity,
    private readonly saved?: SavedRun,
  ) {
    const journal = saved?.journal ?? '';
    this.journalHash.update(journal);
    this.latest = saved?.checkpoint.latest;
    this.unclaimed = this.latest ? (journal + JSON.stringify(this.latest)).split('\n').reverse() : [];
  }

  /** The checkpoint is the first file written, so whatever a kill leaves behind can be resumed. */
  async begin(headers: Readonly<Record<string, string>>): Promise<void> {
    const { folder, saved } = this;
    if (!saved) await this.save();
    const empty = [...Object.keys(headers), ...(folder.sizeOf(JOURNAL) ? [JOURNAL] : [])].map((name) => [name, 0]);
    folder.rewindLogs({ ...Object.fromEntries(empty), ...saved?.checkpoint.lengths });
    folder.append(Object.fromEntries(Object.entries(headers).filter(([name]) => folder.lengths[name] === 0)));
    if (saved) await this.save();
    this.first = checkpointText(this.checkpoint);
    this.timer = setInterval(() => this.saveMeanwhile(), SAVE_MS).unref();
  }

  /** Brings the study's next batch to where it was saved, if it was. */
  restore(standing: Standing<Tally>): void {
    const line = this.unclaimed.pop();
    if (line === undefined) return;
    const { tallies, look, signatures } = JSON.parse(line) as Standing;
    standing.tallies.forEach((tally, fixture) => tally.add(tallies[fixture] ?? []));
    standing.look = look;
    standing.signatures = signatures;
    if (this.unclaimed.length === 0) this.latest = standing;
  }

  /** Appends a chunk's logs. The caller must add the chunk to `standing` before anything else can run. */
  record(standing: Standing<Tally>, logs: ChunkResult['logs']): void {
    if (this.failure) throw this.failure;
    this.folder.append(logs);
    if (this.latest && this.latest !== standing) this.unwritten += `${JSON.stringify(this.latest)}\n`;
    this.latest = standing;
    this.isBehind = true;
  }

  /** Saves what is left, and stops saving. */
  async end(): Promise<void> {
    clearInterval(this.timer);
    await this.saving;
    // After a failed sync the system may have dropped the data, and a second would not say so.
    if (this.failure) throw this.failure;
    await this.save();
  }

  /** Stops saving, and puts back the checkpoint that play began from. A resume then drops the logs' later lines. */
  async takeBack(): Promise<void> {
    clearInterval(this.timer);
    await this.saving;
    await this.folder.writeAfterLogs(CHECKPOINT, this.first);
  }

  /** Once a run that grew has ended, moves the lines that were logged late to their places. */
  async sortLogs(order: Rewrite['order'], signal?: AbortSignal): Promise<void> {
    const { lateFrom, ...sorted } = this.checkpoint;
    if (!lateFrom) return;
    const rewrite = { order, renumber: (game: number): number => game };
    await rewriteLogs(this.folder, this.checkpoint, rewrite, (lengths) => ({ ...sorted, lengths }), signal);
  }

  private get checkpoint(): Checkpoint {
    const { identity, latest, folder, saved } = this;
    const journalHash = this.journalHash.copy().digest('hex');
    return { ...saved?.checkpoint, identity, lengths: folder.lengths, journalHash, latest };
  }

  /** Play goes on while the disk catches up. */
  private saveMeanwhile(): void {
    if (this.failure) return;
    this.saving ??= this.save()
      .catch(() => {}) // the next chunk meets `failure`
      .finally(() => (this.saving = undefined));
  }

  private async save(): Promise<void> {
    if (!this.isBehind) return;
    this.isBehind = false;
    const { folder, unwritten } = this;
    this.unwritten = '';
    try {
      folder.append({ [JOURNAL]: unwritten });
      this.journalHash.update(unwritten);
      await folder.writeAfterLogs(CHECKPOINT, checkpointText(this.checkpoint));
    } catch (error) {
      throw (this.failure = error);
    }
  }
}
