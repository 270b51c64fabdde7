import type { LogName } from '../../core/chunks/batch.js';

/** Gathers a chunk's lines of the logs as bytes. Joined as strings, they would live long enough to swell the heap. */
export class LogText {
  private readonly logs = new Map<LogName, { bytes: Buffer; length: number }>();

  add(name: LogName, line: string): void {
    let log = this.logs.get(name);
    if (!log) this.logs.set(name, (log = { bytes: Buffer.allocUnsafe(0), length: 0 }));
    const mostNeeded = log.length + 3 * line.length;
    if (mostNeeded > log.bytes.length) log.bytes = Buffer.concat([log.bytes], 2 * mostNeeded);
    log.length += log.bytes.write(line, log.length);
  }

  /** All that was added since the last call. The buffers are kept for the next chunk. */
  take(): Partial<Record<LogName, string>> {
    const texts: Partial<Record<LogName, string>> = {};
    for (const [name, log] of this.logs) {
      if (log.length > 0) texts[name] = log.bytes.toString('utf8', 0, log.length);
      log.length = 0;
    }
    return texts;
  }
}
