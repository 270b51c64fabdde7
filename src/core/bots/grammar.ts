import { InputError, shown } from '../text/errors.js';
import { jsonText, readJsonText } from '../text/json-text.js';
import { isThousandsComma } from '../text/values.js';

/** One `key=value`, its value still text: only the strategy's declaration says how to read it. */
export interface Setting {
  readonly key: string;
  /** As typed, with any parentheses round it. */
  readonly value: string;
  /** Where it was given, for errors. */
  readonly path: readonly string[];
  /** The folder that a path in it starts from, if that is not its player's. */
  readonly baseDir?: string;
}

/** A built-in's name or a file's path, and the parameters typed after it. */
export interface PlayerSpec {
  readonly name: string;
  readonly settings: readonly Setting[];
}

/** Whether a path names a file. The name of one that exists may hold any of the grammar's marks. */
type IsFile = (path: string) => boolean;

/** The command of an `exec:` entrant, or undefined if `text` is not one. */
export function commandOf(text: string): string | undefined {
  return /^exec:(.*)$/is.exec(text)?.[1];
}

/** The places of `marks` that lie outside all parentheses. */
function outerMarks(text: string, marks: string): number[] {
  const places = [];
  for (let place = 0, depth = 0; place < text.length; place++) {
    if (text[place] === '(') depth++;
    else if (text[place] === ')') depth--;
    if (depth <= 0 && marks.includes(text[place])) places.push(place);
  }
  return places;
}

function checkParentheses(text: string): void {
  let depth = 0;
  for (const character of text) {
    if (character === '(') depth++;
    if (character === ')' && --depth < 0) throw new InputError(`${shown(text)} has a ) with no ( before it.`);
  }
  if (depth > 0) throw new InputError(`${shown(text)} has a ( that is never closed. Add a ).`);
}

/** `text` without the parentheses that enclose the whole of it. */
export function unwrapped(text: string): string {
  let inner = text.trim();
  while (inner.startsWith('(') && outerMarks(inner, ')')[0] === inner.length - 1) inner = inner.slice(1, -1).trim();
  return inner;
}

/** `text` as a parameter's value: in parentheses if it holds any of the grammar's marks. */
export function wrapped(text: string): string {
  return /[,:+=()]/.test(text) ? `(${text})` : text;
}

/** The length of the existing file's path that `text` begins with, or 0. */
function leadingFile(text: string, isFile: IsFile): number {
  const ends = [...text.matchAll(/\.\w+(?=\s*(?:[:+]|$))/g)].map((match) => match.index + match[0].length);
  return ends.find((end) => isFile(text.slice(0, end))) ?? 0;
}

type Labelled = { label?: string; rest: string };

/** A JSON string, then `=`. */
export const QUOTED_LABEL = /^("(?:[^"\\]|\\.)*")\s*=/;

function splitBareLabel(text: string): Labelled {
  const place = outerMarks(text, '=:').find((mark) => mark > 0);
  if (place === undefined || text[place] === ':') return { rest: text };
  return { label: text.slice(0, place).trim(), rest: text.slice(place + 1).trim() };
}

/** A label in quotes is a JSON string. A bare one may hold quotes too, where they make none. */
export function splitLabel(text: string, isFile: IsFile): Labelled {
  if (leadingFile(text, isFile) > 0) return { rest: text };
  const bare = splitBareLabel(text);
  const [head, quoted] = QUOTED_LABEL.exec(text) ?? [];
  if (!head || (bare.label === quoted && jsonText(quoted!) === undefined)) return bare;
  // A bare label may also open a quote that a command or a file's name closes.
  const isCutShort = bare.label !== undefined && bare.label.length < quoted!.length;
  if (isCutShort && (/exec:/i.test(head.slice(bare.label!.length)) || leadingFile(bare.rest, isFile) > 0)) return bare;
  return { label: readJsonText(quoted!, 'A label in quotes'), rest: text.slice(head.length).trim() };
}

/** Whether the + at `place` belongs to a number, as in `pips=+3` or `samples=1e+3`. */
function isSign(text: string, place: number): boolean {
  return /=\s*([+-]?[\d.]+e)?$/i.test(text.slice(0, place)) && /[\d.]/.test(text.charAt(place + 1));
}

function parseSettings(text: string): Setting[] {
  const commas = outerMarks(text, ',').filter(
    (place) => !isThousandsComma(text.slice(0, place), text.slice(place + 1), 'settings'),
  );
  return [-1, ...commas]
    .map((comma, index) => text.slice(comma + 1, commas[index]).trim())
    .filter((piece) => piece !== '')
    .map((piece) => {
      const parts = /^([^=]+)=(.+)$/s.exec(piece);
      if (parts) return { key: parts[1].trim(), value: parts[2].trim(), path: [] };
      throw new InputError(`Parameters are written NAME=VALUE, with commas between them, not ${shown(piece)}.`);
    });
}

/** `text` is one player, whose first `fileLength` characters are a file's path. */
function parsePlayer(text: string, fileLength: number): PlayerSpec {
  const tail = text.slice(fileLength);
  checkParentheses(tail);
  const colon = fileLength + (outerMarks(tail, ':')[0] ?? tail.length);
  const name = text.slice(0, colon).trim();
  if (name === '') throw new InputError('A strategy is missing. Name one, such as pip-dump or ./my-bot.ts.');
  return { name, settings: parseSettings(text.slice(colon + 1)) };
}

/** The players of an entrant that has no label: one, or partners joined by +. */
export function parsePlayers(typed: string, isFile: IsFile): PlayerSpec[] {
  const text = unwrapped(typed);
  if (commandOf(text) !== undefined) return [{ name: text, settings: [] }];
  const fileLength = leadingFile(text, isFile);
  const tail = text.slice(fileLength);
  const plus = outerMarks(tail, '+').find((place) => !isSign(tail, place));
  if (plus === undefined) return [parsePlayer(text, fileLength)];
  const partners = [text.slice(0, fileLength + plus), tail.slice(plus + 1)];
  return partners.flatMap((partner) => parsePlayers(partner, isFile));
}

/** A strategy that stands alone, such as a parameter's value. */
export function parseSinglePlayer(text: string, isFile: IsFile): PlayerSpec {
  const [player, ...partners] = parsePlayers(text, isFile);
  if (partners.length > 0) throw new InputError(`${shown(text)} must be one strategy here, not partners.`);
  return player;
}

/** Partners' texts as one entrant. A command would take all the rest, were it not in parentheses. */
export function joinPartners(texts: readonly string[]): string {
  return texts.map((text) => (texts.length > 1 && commandOf(text) !== undefined ? `(${text})` : text)).join('+');
}

export function playerText({ name, settings }: PlayerSpec): string {
  return settings.length > 0 ? `${name}:${settings.map(({ key, value }) => `${key}=${value}`).join(',')}` : name;
}
