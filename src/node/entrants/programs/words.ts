// As much of the shell's grammar as it takes to see what a command runs.
import { homedir } from 'node:os';

/** A shell's word, quotes and all, or one of its operators. */
const TOKEN = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()])+|[;&|<>()]+/gs;
const TOKEN_OR_NEWLINE = new RegExp(`${TOKEN.source}|\n`, 'gs');
/** A word in which the shell would expand nothing. */
export const LITERAL = /^(?:'[^']*'|"[^"$`\\]*"|\\.|[^\s'"\\;&|<>()$`*?[{~#])+$/s;

export type Variables = Record<string, string | undefined>;

export function unquoted(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/gs, (_, single, double, escaped) => single ?? double ?? escaped);
}

/** A word without its quotes, and with its `~` and plain variables filled in. */
export function expanded(word: string, variables: Variables): string {
  const filled = (text: string): string =>
    text.replace(/\$(?:(\w+)|\{(\w+)\})/g, (_, bare, braced) => variables[bare ?? braced] ?? '');
  return word
    .replace(/(?<=^|^\w+=)~(?=\/|$)/, () => `'${homedir()}'`)
    .replace(
      /'([^']*)'|"([^"]*)"|\\(.)|([^'"\\]+)/gs,
      (_, single, double, escaped, bare) => single ?? escaped ?? filled(double ?? bare),
    );
}

export function tokensOf(command: string): string[] {
  return command.match(TOKEN) ?? [];
}

/** The words of each simple command, without the files that it sends output to. */
export function simpleCommands(command: string): string[][] {
  const commands: string[][] = [[]];
  const tokens: string[] = command.match(TOKEN_OR_NEWLINE) ?? [];
  const isRedirection = (token = ''): boolean => /^[;&|<>()]*>[;&|<>()]*$/.test(token);
  for (const [index, token] of tokens.entries()) {
    if (isRedirection(token) || isRedirection(tokens[index - 1]) || token === '<') continue;
    if (/^[;&|<()\n]+$/.test(token)) commands.push([]);
    else if (!/^\d$/.test(token) || !isRedirection(tokens[index + 1])) commands.at(-1)!.push(token);
  }
  return commands;
}
