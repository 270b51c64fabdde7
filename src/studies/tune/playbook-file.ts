// best.playbook: the user's own text, with other weights and more lines.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { parseSinglePlayer, playerText } from '../../core/bots/grammar.js';
import { MAX_LINE_LENGTH } from '../../core/language/read-line.js';
import { ruleOf, type WeightedLine } from '../../core/playbook/line.js';
import { INVISIBLE, rowsOf } from '../../core/playbook/playbook.js';
import { sentenceOf } from '../../core/playbook/words/words.js';
import type { Rules } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import type { Player } from '../../core/chunks/entrant.js';
import type { PlayedPlaybook } from '../../node/entrants/playbooks.js';
import { resolveEntrants } from '../../node/entrants/resolve.js';
import { spellPlayer, spellSource } from '../../node/entrants/spell.js';
import { findFile, locateSource, looksLikePath, routeFrom } from '../../node/files/paths.js';

const WEIGHT = /^([^=:]*[=:])(\s*)((?:[-+\u2010-\u2014\u2212]\s*)?\d(?:[\d,]*\d)?)/u;

/** A weight ends in the column where the old one did, if there is room. */
function withWeight(row: string, weight: number): string {
  return row.replace(INVISIBLE, '').replace(WEIGHT, (_, name: string, gap: string, old: string) => {
    const text = String(weight);
    return name + (gap === '' ? text : ` ${text}`.padStart(gap.length + old.length));
  });
}

function withBase(row: string, column: number, base: string): string {
  const [code, comment = ''] = row.replace(INVISIBLE, '').split(/(\s*#.*)/s);
  return code.slice(0, column - 1) + base + comment;
}

/** Each under its sentence, with the weights in one column. */
function foundRows(lines: readonly WeightedLine[]): string[] {
  const width = (text: (line: WeightedLine) => unknown): number =>
    Math.max(...lines.map((line) => String(text(line)).length));
  const [names, weights] = [width(({ name }) => name), width(({ weight }) => weight)];
  return lines.flatMap((line) => [
    '',
    `# ${sentenceOf(line)}`,
    `${line.name.padEnd(names)} = ${String(line.weight).padStart(weights)}${ruleOf(line)}`,
  ]);
}

/** `lines` are the playbook's own, in their order, and then any that were found. */
export function rewritten(book: PlayedPlaybook, lines: readonly WeightedLine[], base?: string): string {
  const rows = rowsOf(book.text);
  for (const [place, { row }] of book.lines.entries()) rows[row - 1] = withWeight(rows[row - 1], lines[place].weight);
  if (book.base && base !== undefined && base !== book.base.entrant) {
    rows[book.base.row - 1] = withBase(rows[book.base.row - 1], book.base.column, base);
  }
  const found = lines.slice(book.lines.length);
  if (found.length > 0) {
    while (rows.at(-1)?.trim() === '') rows.pop();
    rows.push(...(rows.length > 0 ? [''] : []), '# Found by capicu tune, the most valuable first.');
    rows.push(...foundRows(found), '');
  }
  return rows.join(book.text.includes('\r\n') ? '\r\n' : '\n');
}

async function playerOf(text: string, rules: Rules, baseDir: string): Promise<Player> {
  return (await resolveEntrants([text], { rules, baseDir })).entrants[0].players[0];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Without the parameters that it would have anyway, since a line has little room. */
async function trimmed(player: Player, rules: Rules): Promise<Player> {
  const bare = await playerOf(spellSource(player, '.'), rules, '.');
  const params: [string, Player['params'][string]][] = [];
  for (const [name, value] of Object.entries(player.params)) {
    if (isSame(value, bare.params[name])) continue;
    params.push([name, typeof value === 'object' ? await trimmed(value, rules) : value]);
  }
  return { ...player, params: Object.fromEntries(params) };
}

/** The base as a playbook in `folder` names it: in the user's words, but for its path, unless it was overridden. */
export async function baseFrom(folder: string, book: PlayedPlaybook, rules: Rules): Promise<string | undefined> {
  if (!book.base || !book.basePlayer) return undefined;
  const home = dirname(resolve(book.path));
  const typed = book.base.entrant;
  const spec = parseSinglePlayer(typed, (path) => findFile(path, home) !== undefined);
  const asTyped = await playerOf(typed, rules, home).catch(() => undefined);
  let text = typed;
  if (!isSame(asTyped, book.basePlayer) || spec.settings.some(({ key }) => /^base/i.test(key))) {
    text = spellPlayer(await trimmed(book.basePlayer, rules), folder);
  } else if (looksLikePath(spec.name) && !isAbsolute(spec.name)) {
    const from = existsSync(folder) ? realpathSync(folder) : folder;
    text = playerText({ ...spec, name: routeFrom(from, locateSource(spec.name, home)) });
  }
  if (!text.includes('#') && `base ${text}`.length <= MAX_LINE_LENGTH) return text;
  throw new InputError(
    `best.playbook could not name its base as ${shown(text)}, since a line has no # and at most ${MAX_LINE_LENGTH} characters. ` +
      'Choose an --out beside the base.',
    ['out'],
  );
}
