// What is asked of every bot, whether it is a strategy file or a program.

/** In seconds. */
export const DEFAULT_MOVE_TIMEOUT = 60;

/** The most characters that a bot may print over one move. */
export const MOST_OUTPUT = 1_000_000;

const TAIL_CHARACTERS = 2000;
const TAIL_LINES = 20;

/** The end of a bot's error output. */
export class Tail {
  private text = '';

  add(text: string): void {
    this.text = (this.text + text).slice(-TAIL_CHARACTERS);
  }

  /** As a fault shows it, or nothing if there was no output. */
  toString(): string {
    if (this.text.trim() === '') return '';
    const lines = this.text.trimEnd().split(/\r?\n/).slice(-TAIL_LINES);
    return ['Its error output ended:', ...lines].join('\n  ');
  }
}

export function tooSlow(seconds: number): string {
  return `took longer than the --move-timeout of ${seconds} s`;
}

/**
 * Calls `onStall` once `progress` has given the same value for `seconds`; `undefined` stops the clock. Returns a way to
 * cancel. It counts ticks and reads no clock, so a suspension of any length costs one tick.
 */
export function watchForStall(seconds: number, progress: () => unknown, onStall: () => void): () => void {
  const tickMs = Math.min(Math.max(Math.round(seconds * 100), 10), 100);
  let last = progress();
  let stillMs = 0;
  const timer = setInterval(() => {
    const now = progress();
    if (now === undefined) return;
    stillMs = now === last ? stillMs + tickMs : 0;
    last = now;
    if (stillMs <= seconds * 1000) return;
    clearInterval(timer);
    onStall();
  }, tickMs);
  return () => clearInterval(timer);
}
