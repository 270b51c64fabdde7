// The two kinds of line that are typed in the lab.
import { BONUS_FACT_HELP, EVENT_HELP, FACT_HELP, WORD_HELP, type Help } from './vocabulary.js';

export interface Dialect {
  readonly label: string;
  readonly example: string;
  /** The desk's service that finds its mistakes. */
  readonly check: 'playbookMistakes' | 'bonusMistakes';
  readonly facts: Help;
  /** The words that may be typed after the start of a line. */
  wordsAfter(start: string): Help | undefined;
}

const BASES: Help = new Map(['heuristic', 'greedy', 'pip-dump'].map((name) => [name, '']));
const EACH_END = 'the line counts once for each different number that is open after the move';
const PLAYBOOK_WORDS: Help = new Map([...WORD_HELP, ['for each end', EACH_END], ...FACT_HELP]);
const BONUS_WORDS: Help = new Map([...WORD_HELP, ...BONUS_FACT_HELP]);

export const PLAYBOOK: Dialect = {
  label: 'Playbook',
  example: 'doubles = 100 if double',
  check: 'playbookMistakes',
  facts: FACT_HELP,
  wordsAfter(start) {
    if (/^\s*base\s+$/.test(start)) return BASES;
    return /^[^#=:]*[=:]\s*[-+]?\d[^#]*$/.test(start) && !/\bfor( each)? $/.test(start) ? PLAYBOOK_WORDS : undefined;
  },
};

export const BONUSES: Dialect = {
  label: 'Bonuses, one a line',
  example: 'double-out=50 on out if double',
  check: 'bonusMistakes',
  facts: BONUS_FACT_HELP,
  wordsAfter: (start) => (/\d\s+on\s+$/.test(start) ? EVENT_HELP : /\d\s+on\s/.test(start) ? BONUS_WORDS : undefined),
};
