import { InputError, readPlaybook, type Rules } from 'capicu/game';
import { shippedPlaybookFor } from '../../../core/bots/shipped-playbooks.js';
import { rowsOf } from '../../../core/playbook/playbook.js';
import { messageOf } from '../../common/words.js';
import { readFileName, readGames } from './question.js';

const MOST_MISTAKES = 20;

/** Its row and column count from 1. */
export interface Mistake {
  readonly row: number;
  readonly column: number;
  readonly message: string;
}

/** Without its place, which the editor shows, or the advice for programmers. */
function causeOf(error: unknown): string {
  return messageOf(error)
    .replace(/^In the playbook's line \d+, at column \d+: /, '')
    .replace(/, or call readPlaybook.*/, '.');
}

/** Reading stops at a mistake, so each wrong line is blanked to find the next. */
export function mistakesIn(text: string): Mistake[] {
  const rows = rowsOf(text);
  const mistakes: Mistake[] = [];
  while (mistakes.length < MOST_MISTAKES) {
    try {
      readPlaybook(rows.join('\n'));
      break;
    } catch (error) {
      const place = error instanceof InputError ? error.path.map(Number) : [];
      const [row = 1, column = 1] = place;
      mistakes.push({ row, column, message: causeOf(error) });
      if (place.length === 0 || rows[row - 1] === '') break;
      rows[row - 1] = '';
    }
  }
  return mistakes.sort((a, b) => a.row - b.row);
}

function faultOf(read: () => unknown): string | undefined {
  try {
    return void read();
  } catch (error) {
    return messageOf(error);
  }
}

export function faultsIn(name: string, games: string): Partial<Record<'name' | 'games', string>> {
  return { name: faultOf(() => readFileName(name)), games: faultOf(() => readGames(games)) };
}

export const fittedFor = (rules: Rules): string => shippedPlaybookFor(rules);
