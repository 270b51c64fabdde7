import Parser from 'yargs-parser';
import { InputError, shown } from '../core/text/errors.js';
import { readJsonText } from '../core/text/json-text.js';
import { findName, suggestion } from '../core/text/names.js';
import { readBoolean } from '../core/text/values.js';
import { SWITCH_NAMES } from '../core/rules/switches.js';
import { withoutPassword } from '../node/queue/url.js';
import type { Command } from './command.js';

// Values stay as they were typed: the seed 007 is not the seed 7.
const AS_TYPED = {
  'camel-case-expansion': false,
  'dot-notation': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
  'parse-positional-numbers': false,
};

/** A dash may also start a word or a value, such as -5 or a lone dash. */
function isOption(word: string): boolean {
  return /^(--|-\p{L})/u.test(word);
}

function optionName(command: Command, typed: string): string {
  const names = Object.keys(command.options);
  const name = findName(typed, names);
  if (name !== undefined) return name;
  const rule = names.includes('rule') ? findName(typed, SWITCH_NAMES) : undefined;
  if (rule) throw new InputError(`Unknown option ${shown(typed)}. That is a switch: write --rule ${rule}=VALUE.`);
  const choices = [...names, 'help'].map((choice) => `--${choice}`);
  throw new InputError(`Unknown option ${shown(typed)}. ${suggestion(typed, choices)}`);
}

/** The flag that `typed` turns off, as --no-per-game does. */
function negatedFlag({ options }: Command, typed: string): string | undefined {
  const flags = Object.keys(options).filter((name) => options[name].value === undefined);
  return flags.find((name) => findName(typed, [`no-${name}`]));
}

/** An option's name, and any value after `=`, or as a JSON string after `:=`. */
function splitOption(word: string): [typed: string, attached?: string] {
  const [typed, attached] = word.split(/=(.*)/s) as [string, string?];
  if (attached === undefined || !typed.endsWith(':')) return [typed, attached];
  return [typed.slice(0, -1), readJsonText(attached, `What follows ${typed}=`)];
}

/** Takes one option, with its value, from the front of `queue`, and spells it the one way that yargs knows. */
function takeOption(command: Command, queue: string[]): string[] {
  const [typed, attached] = splitOption(queue.shift()!);
  const negated = attached === undefined ? negatedFlag(command, typed) : undefined;
  if (negated !== undefined) return [`--${negated}=false`];
  const name = optionName(command, typed);
  const { value: placeholder, mayBeEmpty } = command.options[name];
  if (placeholder === undefined) return [`--${name}=${readBoolean(attached ?? true, `--${name}`)}`];
  const value = attached ?? (queue[0]?.startsWith('--') ? undefined : queue.shift());
  if (value && placeholder.endsWith('…') && queue.length > 0 && !isOption(queue[0])) queue.unshift(`--${name}`);
  if (value || (mayBeEmpty && value === '')) return [`--${name}`, value];
  const example = new RegExp(`--${name} \\S+`).exec(command.examples.map(([line]) => line).join(' '));
  throw new InputError(`--${name} needs a value: --${name} ${placeholder}${example ? `, as in ${example[0]}` : ''}.`);
}

function checkWordCount({ usage }: Command, words: string[], args: string[]): void {
  const most = usage.includes('..') ? Infinity : usage.split(' ').length - 1;
  if (words.length > most) {
    const hint = args[args.lastIndexOf(words[most]) - 1] === '--csv' ? ` To save the CSV, use --csv > FILE.` : '';
    throw new InputError(`Unexpected argument ${shown(words[most])}.${hint} Usage: capicu ${usage} [options]`);
  }
}

/** A process's title takes the place of its arguments in the list of processes, which any user of the machine may read. */
function hidePassword({ usage }: Command, queue: unknown): void {
  if (typeof queue !== 'string' || !queue.includes('@')) return;
  process.title = `capicu ${usage.split(' ')[0]} --queue ${withoutPassword(queue)}`;
}

/** Splits what follows a command's name into its words and options, refusing any that it does not take. */
export function parseArguments(
  command: Command,
  args: string[],
): { words: string[]; options: Parameters<Command['run']>[1] } {
  const queue = [...args];
  const words: string[] = [];
  const spelt: string[] = [];
  while (queue.length > 0) {
    if (queue[0] === '--') words.push(...queue.splice(0).slice(1));
    else if (isOption(queue[0])) spelt.push(...takeOption(command, queue));
    else words.push(queue.shift()!);
  }
  checkWordCount(command, words, args);

  const names = Object.keys(command.options);
  const valued = names.filter((name) => command.options[name].value !== undefined);
  const parsed = Parser(spelt, {
    configuration: AS_TYPED,
    boolean: names.filter((name) => !valued.includes(name)),
    string: valued,
    narg: Object.fromEntries(valued.map((name) => [name, 1])),
  });
  hidePassword(command, parsed.queue);
  const given = names.filter((name) => name in parsed);
  return { words, options: Object.fromEntries(given.map((name) => [name, parsed[name]])) };
}
