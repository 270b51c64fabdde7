import { amountIf, factsIn, type Expression } from '../language/expression.js';
import { clausesOf } from '../language/expression-text.js';
import { factNamed, namesFor, Use } from '../language/facts.js';
import { lineReader, type Line, type Refuse } from '../language/read-line.js';
import { shown, type InputError } from '../text/errors.js';
import { findName, nearestName } from '../text/names.js';

/** `NAME = WEIGHT [for each end] [if CONDITION] [times AMOUNT]`, as data. */
export interface WeightedLine extends Line {
  readonly weight: number;
  readonly eachEnd: boolean;
}

/** What a weight multiplies. */
export interface Term {
  /** Terms with one text are the same. */
  readonly text: string;
  readonly value: Expression;
  /** Whether it is added up over the numbers open after the move. */
  readonly eachEnd: boolean;
}

export const MAX_WEIGHT = 10_000;
const MAX_AMOUNT = 1000;

export const PLAYBOOK_FACTS = namesFor(Use.Playbook);

/** Such as next_pips, open_partner_held or boneyard_doubles. */
const HIDDEN =
  /^(own_pips|(\w+_)?(next|partner|prev|others?|opponents?|boneyard)_(\w+_)?(pips|held|holds|has|hand|tiles?|doubles?|numbers|high|low)(_\w+)?)$/;

function unknown(word: string, refuse: Refuse): never {
  const spelt = word.toLowerCase().replace(/[ -]/g, '_');
  if (HIDDEN.test(spelt)) {
    const known = spelt.endsWith('pips') ? 'held_pips and unseen_pips' : 'next_left, open_unseen and open_next_lacks';
    refuse(`${shown(word)} would show hidden tiles. A seat knows facts such as ${known}.`);
  }
  if (findName(word, namesFor(Use.Bonus))) refuse(`${shown(word)} is only for bonuses.`);
  const nearest = nearestName(spelt.replace(/opponents?/, 'next'), PLAYBOOK_FACTS);
  return refuse(
    `unknown fact ${shown(word)}. ${nearest ? `Did you mean ${nearest}?` : 'capicu strategies --facts lists them.'}`,
  );
}

const parse = lineReader<WeightedLine>({
  form: 'A line is written NAME = WEIGHT [for each end] [if CONDITION] [times AMOUNT], such as "heavy = 10 times pips".',
  limit: [MAX_WEIGHT, 'a weight is within ±'],
  facts: PLAYBOOK_FACTS,
  unknown,
});

export function isOfEachEnd(fact: string): boolean {
  return factNamed(fact).number === 'end';
}

/** `faultAt` words a mistake, from its column and its cause. */
export function readWeightedLine(text: string, faultAt: (column: number, cause: string) => InputError): WeightedLine {
  const line = parse(text, faultAt);
  const stray = line.eachEnd ? undefined : factsIn(line.condition, line.amount).find(isOfEachEnd);
  if (stray === undefined) return line;
  const start = text.search(/[=:]/);
  const column = start + text.slice(start).search(/(?<!equal.?)\bend/i) + 1;
  throw faultAt(
    column,
    `${stray} needs "for each end" after the weight. The move's own numbers are cover, open and far.`,
  );
}

/** What follows a line's weight, in its standard spelling. */
export function ruleOf(line: Omit<WeightedLine, 'name' | 'weight'>): string {
  return `${line.eachEnd ? ' for each end' : ''}${clausesOf(line)}`;
}

export function lineText(line: WeightedLine): string {
  return `${line.name} = ${line.weight}${ruleOf(line)}`;
}

export function termOf(line: Omit<WeightedLine, 'name' | 'weight'>): Term {
  const value = amountIf(line.condition, line.amount, -MAX_AMOUNT, MAX_AMOUNT);
  return { text: ruleOf(line), value, eachEnd: line.eachEnd };
}
