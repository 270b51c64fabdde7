import { FACT_MEANINGS } from '../../core/language/fact-help.js';
import { factNamed, namesFor, type Fact, type Use } from '../../core/language/facts.js';

const BONUS: Use.Bonus = 1;
const PLAYBOOK: Use.Playbook = 2;

/** By word, what it means. */
export type Help = ReadonlyMap<string, string>;

export const NUMBER_HELP: Readonly<Record<Fact['number'], string>> = {
  cover: 'the number that the tile is laid against',
  open: 'the number that the tile leaves open',
  far: 'the highest number on the other ends',
  end: 'each number open after the move, in a line that says "for each end"',
};

const SEAT_HELP: Readonly<Record<Fact['seat'], string>> = {
  own: 'your own seat',
  next: 'the seat after yours',
  partner: "your partner's seat",
  prev: 'the seat before yours',
};

function helpFor(name: string): string {
  const { key, number, seat } = factNamed(name);
  if (key === 'NUMBER') return NUMBER_HELP[number];
  const about = [key.includes('NUMBER') && NUMBER_HELP[number], key.includes('SEAT') && SEAT_HELP[seat]];
  const subject = about.filter(Boolean).join(', and ');
  return `${subject && `of ${subject}: `}${FACT_MEANINGS[key]}`;
}

const factHelp = (use: Use): Help => new Map(namesFor(use).map((name) => [name, helpFor(name)]));

export const BONUS_FACT_HELP = factHelp(BONUS);
export const FACT_HELP = factHelp(PLAYBOOK);

/** A playbook's facts, with NUMBER and SEAT left standing. */
export const FACT_FAMILIES = [...new Set([...FACT_HELP.keys()].map((name) => factNamed(name).key))].map((key) => ({
  name: key,
  help: FACT_MEANINGS[key],
}));

export const WORD_HELP: Help = new Map([
  ['if', 'the line counts only where this holds'],
  ['times', 'the weight or the points are multiplied by this'],
  ['and', 'both hold'],
  ['or', 'either holds'],
  ['not', 'it does not hold'],
]);

export const EVENT_HELP: Help = new Map([
  ['lay', "pays a player's side after every tile"],
  ['pass', 'pays the side that laid the last tile, when another side passes'],
  ['out', "pays a player's side after its last tile"],
  ['block', 'pays the winner of a blocked round'],
]);
