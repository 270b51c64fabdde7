import { InputError, RunError } from '../core/text/errors.js';
import { counted } from '../output/figures.js';
import { durationText, progressDisplay, rateText } from '../output/progress.js';
import type { Progress } from '../output/progress-event.js';
import { renderTable } from '../output/table.js';
import { DiskError, newRunFolder } from '../node/store/folder.js';
import type { OptionTable } from '../studies/shared/options.js';
import type { Study, StudyResult } from '../studies/shared/study.js';
import type { Command } from './command.js';
import { resumeCommand } from './resume-command.js';
import { printableLines, printMessage, STATUS } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
// Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm.
const SAME_INTERRUPT_MS = 500;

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
  try {
    return await study.run(input, { signal, onProgress, onWarning, onPlanned });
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

function printResult<Result extends StudyResult>(study: Study<Result>, result: Result, effort: string): void {
  const { heading, verdict, out } = result;
  const tables = study.present(result).map(({ header, rows }) => renderTable(header, rows));
  console.log([printableLines(heading), ...tables, printableLines(verdict)].join('\n\n'));
  printMessage(`\n${effort}`);
  if (out === undefined) return;
  if (study.nextStep && !result.partial) printMessage(study.nextStep(out));
  printMessage(`Results are in ${out}`);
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
  options: Record<string, unknown>,
  fixed: Record<string, unknown> = {},
): Promise<void> {
  refuseRepeats(study.options, options);
  let goOn = '';
  const onFolder = (out?: string): void => void (goOn = resumeCommand(words, { ...options, out }));
  let training: Progress['training'];
  const onTraining = (latest: typeof training): void => void (training = latest);
  const result = await watch(study, { ...options, ...fixed }, onFolder, onTraining).catch((error: unknown) => {
    throw error instanceof DiskError
      ? new RunError(`${error.message}\nOnce that is put right, go on with: ${goOn}`)
      : error;
  });
  if (result) printResult(study, result, effortText(result, training));
  if (result && !result.partial) return;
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
    options: typeableOptions(study.options),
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
