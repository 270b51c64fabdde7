import { InputError, RunError } from '../core/text/errors.js';
import { counted } from '../output/figures.js';
import { durationText, progressDisplay, rateText } from '../output/progress.js';
import type { Progress } from '../output/progress-event.js';
import { renderTable } from '../output/table.js';
import { DiskError, newRunFolder } from '../node/store/folder.js';
import { easeProcess } from '../node/threads/v8-flags.js';
import type { OptionTable } from '../studies/input/options.js';
import type { Study, StudyResult } from '../studies/input/study.js';
import type { Command } from './command.js';
import { finishing } from './finishing.js';
import { resumeCommand } from './resume-command.js';
import { printableLines, printMessage, reserveOutput, STATUS } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
// Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm.
const SAME_INTERRUPT_MS = 500;

/** What every study's command takes besides the study's own options. */
export const OUTPUT_OPTIONS = { json: { help: 'Print the result as JSON, in place of the tables' } };

/** The first interrupt from now on aborts. A later one ends the process without waiting. */
function abortOnInterrupt(controller: AbortController): void {
  let firstAt: number | undefined;
  const interrupt = (): void => {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > SAME_INTERRUPT_MS) process.exit(STATUS.interrupted);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
}

/** Runs the study under a progress display. There is no result if it was interrupted before it had one. */
async function watch<Result extends StudyResult>(
  study: Study<Result>,
  input: unknown,
  onFolder: (out?: string) => void,
  onTraining: (training: Progress['training']) => void,
  onFound: (result: Result) => void,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  // Until then an interrupt kills the process: a handler would never run while a strategy file loops as it loads.
  const onPlanned = (out?: string): void => {
    abortOnInterrupt(controller);
    onFolder(out);
  };
  const display = progressDisplay(process.stderr);
  const onWarning = (text: string): void => {
    display.clear();
    printMessage(`Warning: ${text}`);
  };
  const onProgress = (progress: Progress): void => {
    display.update(progress);
    onTraining(progress.training);
  };
  const onResult = (result: StudyResult): void => {
    display.clear();
    onFound(result as Result);
  };
  try {
    return await study.run(input, { signal, onProgress, onWarning, onPlanned, onResult });
  } catch (error) {
    if (signal.aborted && (error as Error).name === 'AbortError') return undefined;
    throw error;
  } finally {
    display.clear();
  }
}

/** What this command did, and what a checkpoint had saved it. */
function effortText({ games: all, resumedGames, seconds }: StudyResult, training?: Progress['training']): string {
  const { rounds: allRounds = 0, resumedRounds = 0 } = training ?? {};
  const [games, rounds] = [all - resumedGames, allRounds - resumedRounds];
  const time = durationText(seconds);
  return [
    resumedRounds > 0
      ? `Resumed with ${counted(resumedRounds, 'round')} already trained.`
      : resumedGames > 0 && `Resumed with ${counted(resumedGames, 'game')} already played.`,
    rounds > 0
      ? `Trained for ${counted(rounds, 'round')} and played ${counted(games, 'game')} in ${time} (${rateText(rounds, seconds, 'rounds')}).`
      : games > 0 && `Played ${counted(games, 'game')} in ${time} (${rateText(games, seconds)}).`,
  ]
    .filter(Boolean)
    .join(' ');
}

function resultText<Result extends StudyResult>(study: Study<Result>, result: Result): string {
  const tables = study.present(result).map(({ header, rows }) => renderTable(header, rows));
  return [printableLines(result.heading), ...tables, printableLines(result.verdict)].join('\n\n');
}

/** Without all that depends on the clock, the folder or an earlier interruption. */
function resultJson(result: StudyResult): string {
  const lasting = { ...result, seconds: undefined, out: undefined, resumedGames: undefined };
  return printableLines(JSON.stringify(lasting, null, 2));
}

function printAfterword<Result extends StudyResult>(study: Study<Result>, result: Result, effort: string): void {
  const { out, partial } = result;
  printMessage(`\n${effort}`);
  if (out === undefined) return;
  if (study.nextStep && !partial) printMessage(study.nextStep(out, result));
  printMessage(`Results are in ${out}`);
}

function failIfUnmet(unmet?: string): void {
  if (unmet === undefined) return;
  printMessage(`capicu: ${unmet}`);
  process.exitCode = STATUS.unexpected;
}

export function refuseRepeats(
  table: Record<string, { help: string; repeatable?: boolean }>,
  options: Record<string, unknown>,
): void {
  const repeated = Object.keys(options).find((name) => Array.isArray(options[name]) && !table[name].repeatable);
  if (repeated) throw new InputError(`--${repeated} is given more than once. Keep one.`);
}

/** Runs a study with options from the command line, and prints what it finds. `words` were typed before them. */
export async function runAndPrint<Result extends StudyResult>(
  study: Study<Result>,
  words: readonly string[],
  typed: Record<string, unknown>,
  fixed: Record<string, unknown> = {},
): Promise<void> {
  refuseRepeats({ ...study.options, ...OUTPUT_OPTIONS }, typed);
  const { json, ...options } = typed;
  const print = json ? reserveOutput() : console.log;
  let goOn = '';
  const onFolder = (out?: string): void => void (goOn = resumeCommand(words, { ...typed, out }));
  let training: Progress['training'];
  const onTraining = (latest: typeof training): void => void (training = latest);
  const onFound = (found: Result): void => {
    finishing.hasFilesToWrite = true;
    easeProcess();
    print(json ? resultJson(found) : resultText(study, found));
  };
  const result = await watch(study, { ...options, ...fixed }, onFolder, onTraining, onFound).catch((error: unknown) => {
    throw error instanceof DiskError
      ? new RunError(`${error.message}\nOnce that is put right, go on with: ${goOn}`)
      : error;
  });
  if (result) printAfterword(study, result, effortText(result, training));
  if (result && !result.partial) return failIfUnmet(study.unmet?.(result));
  printMessage(result ? 'Interrupted: these results are partial.' : 'Interrupted before any game was finished.');
  printMessage(`To go on: ${goOn}`);
  process.exitCode = STATUS.interrupted;
}

/** Those of a study's options that the command line takes. */
export function typeableOptions(table: OptionTable): OptionTable {
  return Object.fromEntries(
    Object.entries(table).filter(([name, { commandLine }]) => name !== 'entrants' && commandLine !== false),
  );
}

/** A study as a command, whose words are its entrants. */
export function studyCommand<Result extends StudyResult>(
  study: Study<Result>,
  about: Pick<Command, 'usage' | 'summary' | 'examples'>,
): Command {
  return {
    ...about,
    options: { ...typeableOptions(study.options), ...OUTPUT_OPTIONS },
    run: (entrants, options) => {
      const out = options.out ?? (options.resume ? undefined : newRunFolder(study.name));
      return runAndPrint(
        study,
        [study.name, ...entrants],
        options,
        'entrants' in study.options ? { entrants, out } : { out },
      );
    },
  };
}
