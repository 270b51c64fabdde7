import { InputError, readPlaybook, readRules } from 'capicu/game';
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

/** Reading stops at a mistake, so each wrong line is blanked to find the next. */
function mistakesIn(
  text: string,
  read: (rows: string[]) => unknown,
  placed: (error: InputError) => Mistake,
): Mistake[] {
  const rows = rowsOf(text);
  const mistakes: Mistake[] = [];
  while (mistakes.length < MOST_MISTAKES) {
    try {
      read(rows);
      break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const mistake = placed(error);
      mistakes.push(mistake);
      if (!error.path.some((key) => typeof key === 'number') || rows[mistake.row - 1] === '') break;
      rows[mistake.row - 1] = '';
    }
  }
  return mistakes.sort((a, b) => a.row - b.row);
}

/** The messages lose their place, which the editor shows, and their advice for programmers. */
export function playbookMistakes(text: string): Mistake[] {
  return mistakesIn(
    text,
    (rows) => readPlaybook(rows.join('\n')),
    ({ path: [row = 1, column = 1], message }) => ({
      row: Number(row),
      column: Number(column),
      message: message
        .replace(/^In the playbook's line \d+, at column \d+: /, '')
        .replace(/, or call readPlaybook.*/, '.'),
    }),
  );
}

export function bonusMistakes(text: string): Mistake[] {
  // Blank rows do not count towards the limit on bonuses.
  let places: number[];
  function read(rows: string[]): void {
    places = [...rows.keys()].filter((place) => rows[place].trim() !== '');
    readRules({ bonuses: places.map((place) => rows[place]) });
  }
  return mistakesIn(text, read, ({ path: [, index = places.length - 1], message }) => {
    const [, column = 1, cause = message] = /^In the bonus ".*", at column (\d+): (.*)/.exec(message) ?? [];
    return { row: places[Number(index)] + 1, column: Number(column), message: cause };
  });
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
