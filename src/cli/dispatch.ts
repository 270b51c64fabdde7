import { createRequire } from 'node:module';
import { InputError, shown } from '../input/errors.js';
import { findName, readName, suggestion } from '../input/names.js';
import { parseArguments } from './arguments.js';
import type { Command } from './command.js';
import { commandHelp, overview } from './help.js';

// Each is loaded when it is asked for, so that no command waits for another's libraries.
const COMMANDS: Record<string, () => Promise<Command>> = {
  match: async () => (await import('./match.js')).matchCommand,
  replay: async () => (await import('./replay.js')).replayCommand,
  rules: async () => (await import('./rules.js')).rulesCommand,
  strategies: async () => (await import('./strategies.js')).strategiesCommand,
};
const COMMAND_NAMES = Object.keys(COMMANDS);
const HELP = ['--help', '-h'];
const VERSION = ['--version', '-v'];

function loadCommand(name: string): Promise<Command> {
  return COMMANDS[readName(name, COMMAND_NAMES, 'command')]();
}

async function helpText(name?: string): Promise<string> {
  if (name !== undefined) return commandHelp(await loadCommand(name));
  return overview(await Promise.all(COMMAND_NAMES.map(loadCommand)));
}

function version(): string {
  return (createRequire(import.meta.url)('capicu/package.json') as { version: string }).version;
}

function misplacedOption(option: string): InputError {
  const nearest = suggestion(option, ['--help', '--version']);
  const fix = nearest.startsWith('Did') ? nearest : `Start with one of ${COMMAND_NAMES.join(', ')}.`;
  return new InputError(`A command must come before the option ${shown(option)}. ${fix}`);
}

/** Does what the command line asks. */
export async function dispatch(args: string[]): Promise<void> {
  if (args.length === 0) throw new InputError(`Name a command.\n\n${await helpText()}`);
  const [first, ...rest] = args;
  if (findName(first, HELP)) return console.log(await helpText(rest.find((word) => !findName(word, HELP))));
  if (findName(first, VERSION)) return console.log(version());
  if (first.startsWith('-')) throw misplacedOption(first);

  const command = await loadCommand(first);
  const typedOptions = rest.slice(0, rest.includes('--') ? rest.indexOf('--') : undefined);
  const asksFor = (names: string[]): boolean => typedOptions.some((word) => names.includes(word.toLowerCase()));
  if (asksFor(HELP)) return console.log(await commandHelp(command));
  if (asksFor(VERSION)) return console.log(version());
  const { words, options } = parseArguments(command, rest);
  await command.run(words, options);
}
