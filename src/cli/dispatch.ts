import { InputError, shown } from '../core/text/errors.js';
import { findName, nearestName, readName } from '../core/text/names.js';
import { VERSION } from '../node/files/installation.js';
import { parseArguments } from './arguments.js';
import type { Command } from './command.js';

// Each is loaded when it is asked for, so that no command waits for another's libraries.
const COMMANDS: Record<string, () => Promise<Command>> = {
  match: async () => (await import('./match.js')).matchCommand,
  tournament: async () => (await import('./tournament.js')).tournamentCommand,
  variants: async () => (await import('./variants.js')).variantsCommand,
  run: async () => (await import('./run.js')).runCommand,
  tune: async () => (await import('./tune.js')).tuneCommand,
  worth: async () => (await import('./worth.js')).worthCommand,
  learn: async () => (await import('./learn.js')).learnCommand,
  replay: async () => (await import('./replay.js')).replayCommand,
  analyze: async () => (await import('./analyze.js')).analyzeCommand,
  positions: async () => (await import('./positions.js')).positionsCommand,
  advise: async () => (await import('./advise.js')).adviseCommand,
  play: async () => (await import('./play.js')).playCommand,
  rules: async () => (await import('./rules.js')).rulesCommand,
  strategies: async () => (await import('./strategies.js')).strategiesCommand,
  worker: async () => (await import('./worker.js')).workerCommand,
};
const COMMAND_NAMES = Object.keys(COMMANDS);
const HELP_FLAGS = ['--help', '-h'];
const VERSION_FLAGS = ['--version', '-v'];

function loadCommand(name: string): Promise<Command> {
  return COMMANDS[readName(name, COMMAND_NAMES, 'command')]();
}

async function helpText(name?: string): Promise<string> {
  const { commandHelp, overview } = await import('./help.js');
  if (name !== undefined) return commandHelp(await loadCommand(name));
  return overview(await Promise.all(COMMAND_NAMES.map(loadCommand)));
}

function misplacedOption(option: string): InputError {
  const nearest = nearestName(option, ['--help', '--version']);
  const fix = nearest ? `Did you mean ${nearest}?` : `Start with one of ${COMMAND_NAMES.join(', ')}.`;
  return new InputError(`A command must come before the option ${shown(option)}. ${fix}`);
}

/** Does what the command line asks. */
export async function dispatch(args: string[]): Promise<void> {
  if (args.length === 0) throw new InputError(`Name a command.\n\n${await helpText()}`);
  const [first, ...rest] = args;
  if (findName(first, HELP_FLAGS)) return console.log(await helpText(rest.find((word) => !findName(word, HELP_FLAGS))));
  if (findName(first, VERSION_FLAGS)) return console.log(VERSION);
  if (first.startsWith('-')) throw misplacedOption(first);

  const command = await loadCommand(first);
  const typedOptions = rest.slice(0, rest.includes('--') ? rest.indexOf('--') : undefined);
  const asksFor = (names: string[]): boolean => typedOptions.some((word) => names.includes(word.toLowerCase()));
  if (asksFor(HELP_FLAGS)) return console.log(await helpText(first));
  if (asksFor(VERSION_FLAGS)) return console.log(VERSION);
  const { words, options } = parseArguments(command, rest);
  await command.run(words, options);
}
