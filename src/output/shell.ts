// Words that sh, dash and bash read back exactly, after a trip through a page or a terminal and the clipboard.

/** What a terminal obeys, hides or retypes, and a browser drops or copies as a plain space. */
const FRAGILE = /(?! )[\p{Cc}\p{Cf}\p{Z}]/u;
/** Also what printf, the quotes round its format, or an interactive shell's history would act on. */
const ESCAPED_FOR_PRINTF = new RegExp(`${FRAGILE.source}|[%\\\\'"!]|^-`, 'gu');
const NAMED_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function printfEscape(character: string): string {
  const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, '0')}`;
  return NAMED_ESCAPES[character] ?? Array.from(new TextEncoder().encode(character), octal).join('');
}

/** `word` as it is typed. printf stands in for `$'…'`, which dash lacks. */
export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (!FRAGILE.test(word)) return `'${word.replaceAll("'", `'\\''`)}'`;
  // A substitution drops the line breaks at its end, so those stand as they are.
  const [, start, breaks] = /^(.*[^\n]|)(\n*)$/s.exec(word)!;
  return `"$(printf '${start.replace(ESCAPED_FOR_PRINTF, printfEscape)}')${breaks}"`;
}

/** Whether a program can be given `text` from one line of a shell. No argument holds a null or half a character. */
export function fitsInArgument(text: string): boolean {
  return !/[\0\p{Cs}]|\n$/u.test(text);
}

/** `text` as a JSON string that needs no more than quotes in a shell. */
export function visibleJson(text: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(new RegExp(FRAGILE, 'gu'), (found) => found.split('').map(escape).join(''));
}
