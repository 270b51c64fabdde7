// JSON that a person may have edited.
import { isDotted } from './values.js';

/** A string, the start of a comment, or a number. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/[/*]|-?\d[\w.+-]*/g;

/** As `JSON.parse`, but a number such as 10.000 stays as it was typed, for its reader to judge. */
export function parseJson(text: string): unknown {
  const kept = (token: string): string => (isDotted(token) && String(Number(token)) !== token ? `"${token}"` : token);
  return JSON.parse((/\.\d{3}/.test(text) ? text.replace(TOKEN, kept) : text).trim());
}

/** What to say if `text`, which begins on `line`, is JSON with a comment in it. */
export function commentFault(text: string, line = 1): string | undefined {
  if (!/^\s*[{[/]/.test(text)) return undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token[0] !== '/') continue;
    const before = text.slice(0, index).split('\n').length - 1;
    return `JSON has no comments. Remove the ${token} comment on line ${line + before}.`;
  }
  return undefined;
}
