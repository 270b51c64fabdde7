// As much of the shell's grammar as it takes to see whether a command can run.

/** A shell's word, quotes and all, or one of its operators. */
const TOKEN = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()])+|[;&|<>()]+/gs;
/** A word in which the shell would expand nothing. */
export const LITERAL = /^(?:'[^']*'|"[^"$`\\]*"|\\.|[^\s'"\\;&|<>()$`*?[{~#])+$/s;

export function unquoted(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/gs, (_, single, double, escaped) => single ?? double ?? escaped);
}

export function tokensOf(command: string): string[] {
  return command.match(TOKEN) ?? [];
}
