import { grouped } from '../core/text/values.js';
import type { Progress } from './progress-event.js';

const REDRAW_SECONDS = 0.1;
const SETTLING_SECONDS = 0.5;
const FIRST_LINE_SECONDS = 2;
const MAX_LINE_GAP_SECONDS = 60;
const MIN_BAR_WIDTH = 8;
const MAX_BAR_WIDTH = 30;
const CLEAR_LINE = '\r\u001b[K';

interface Screen {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

interface ProgressDisplay {
  update(progress: Progress): void;
  /** Takes the bar away, so that something else can be printed. The next update brings it back. */
  clear(): void;
}

export function durationText(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  const minutes = Math.round(whole / 60);
  return `${grouped(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

export function rateText(games: number, seconds: number, unit = 'games'): string {
  const rate = seconds > 0 ? games / seconds : 0;
  return `${grouped(rate < 100 ? Number(rate.toPrecision(2)) : Math.round(rate))} ${unit}/s`;
}

/** A run that trains counts its rounds until they are done, and then its games. */
function countOf({ games, totalGames, training }: Progress): { count: number; total: number; unit: string } {
  return training && training.rounds < training.totalRounds
    ? { count: training.rounds, total: training.totalRounds, unit: 'rounds' }
    : { count: games, total: totalGames, unit: 'games' };
}

/** The report that a rate is measured from: the first to count what `progress` counts. */
function firstLike(progress: Progress, first = progress): Progress {
  return countOf(first).unit === countOf(progress).unit ? first : progress;
}

/** The rate is measured from the `first` report, which leaves out the time that the threads took to start. */
function statusText(progress: Progress, first: Progress): string {
  const { stopsEarly, seconds } = progress;
  const { count, total, unit } = countOf(progress);
  const done = `${Math.floor((100 * count) / total)}%  ${grouped(count)}/${grouped(total)}`;
  const played = count - countOf(first).count;
  const elapsed = seconds - first.seconds;
  if (played === 0 || elapsed < SETTLING_SECONDS) return done;
  const left = durationText((elapsed * (total - count)) / played);
  return `${done}  ${rateText(played, elapsed, unit)}  ${stopsEarly ? 'at most ' : ''}${left} left`;
}

/** It stays short of the last column, since a line that wraps cannot be redrawn. */
function barLine(progress: Progress, first: Progress, columns: number): string {
  const status = statusText(progress, first);
  const width = Math.min(MAX_BAR_WIDTH, columns - 60, columns - status.length - 2);
  if (width < MIN_BAR_WIDTH) return status.slice(0, columns - 1);
  const { count, total } = countOf(progress);
  const filled = Math.floor(width * Math.min(1, count / total));
  return `${'█'.repeat(filled)}${'░'.repeat(width - filled)} ${status}`;
}

function bar(screen: Screen): ProgressDisplay {
  let drawnAt: number | undefined;
  let first: Progress | undefined;
  return {
    update(progress) {
      first = firstLike(progress, first);
      if (drawnAt !== undefined && progress.seconds < drawnAt + REDRAW_SECONDS) return;
      drawnAt = progress.seconds;
      screen.write(CLEAR_LINE + barLine(progress, first, screen.columns || 80));
    },
    clear() {
      if (drawnAt !== undefined) screen.write(CLEAR_LINE);
      drawnAt = undefined;
    },
  };
}

/** The lines come further and further apart, so that a long run's log stays short. */
function plainLines(screen: Screen): ProgressDisplay {
  let dueAt = FIRST_LINE_SECONDS;
  let first: Progress | undefined;
  return {
    update(progress) {
      first = firstLike(progress, first);
      if (progress.seconds < dueAt) return;
      dueAt = progress.seconds + Math.min(progress.seconds, MAX_LINE_GAP_SECONDS);
      screen.write(`${statusText(progress, first)}\n`);
    },
    clear() {},
  };
}

/** A bar on a terminal that can redraw a line, and occasional plain lines anywhere else. */
export function progressDisplay(screen: Screen, terminalType = process.env.TERM): ProgressDisplay {
  return screen.isTTY && terminalType !== 'dumb' ? bar(screen) : plainLines(screen);
}
