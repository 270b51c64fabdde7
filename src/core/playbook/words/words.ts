// Any line in words, for people: a name and a sentence.
import type { WeightedLine } from '../line.js';
import { isFlag, NUMBER_DEEDS, type Deed } from './lexicon.js';
import { factsTag, muchOf, numberOf, partsOf, sizeOf, type Part } from './parts.js';

type Rule = Pick<WeightedLine, 'eachEnd' | 'condition' | 'amount'>;
type Unnamed = Omit<WeightedLine, 'name'>;

const MAX_NAME_LENGTH = 40;

const GERUNDS: Record<Deed[0], string> = {
  open: 'opening',
  cover: 'covering',
  leave: 'leaving',
  lay: 'laying',
  keep: 'keeping',
  score: 'scoring',
  make: 'making',
  win: 'winning',
};

/** What a line rewards, whatever its sign. */
export interface Habit {
  /** To follow "you": "open a number that the next seat has opened". */
  readonly does: string;
  /** To follow "avoid": "opening a number that the next seat has opened". */
  readonly doing: string;
  /** How it grows with the line's amount, with a comma before it; or nothing. */
  readonly degree: string;
}

/** What the move does comes before how things stand. An amount is told as a deed only if nothing else is. */
function takenApart({ condition, amount }: Rule): { parts: Part[]; scales: boolean } {
  const tests = partsOf(condition);
  const [acts, whens] = [tests.filter((part) => !('when' in part)), tests.filter((part) => 'when' in part)];
  const much = acts.length === 0 || (typeof amount === 'string' && isFlag(amount)) ? muchOf(amount) : undefined;
  return { parts: [...acts, ...(much ? [much] : []), ...whens], scales: !much && typeof amount !== 'number' };
}

/** One for each number that the parts speak of, and one for each other thing done. */
function deedsOf(parts: readonly Part[]): Deed[] {
  return parts.flatMap((part): Deed[] => {
    if (!('number' in part)) return 'deed' in part ? [part.deed] : [];
    const same = parts.flatMap((each) => ('number' in each && each.number === part.number ? [each] : []));
    const [verb, noun] = NUMBER_DEEDS[part.number];
    return same[0] === part ? [[verb, `${noun} ${same.map(({ trait }) => trait).join(' and ')}`]] : [];
  });
}

export function habitOf(rule: Rule): Habit {
  const { parts, scales } = takenApart(rule);
  const [[verb, rest] = ['make', 'a move'] as Deed, ...others] = deedsOf(parts);
  const whens = parts.flatMap((part) => ('when' in part ? part.when : []));
  const tail =
    rest +
    (others.length > 0 ? ` while ${others.map(([each, what]) => `${GERUNDS[each]} ${what}`).join(' and ')}` : '') +
    (whens.length > 0 ? `${others.length > 0 ? ',' : ''} when ${whens.join(' and ')}` : '');
  const degree = scales ? `, in proportion to ${sizeOf(rule.amount)}` : '';
  return { does: `${verb} ${tail}`, doing: `${GERUNDS[verb]} ${tail}`, degree };
}

const isAgainst = ({ weight, amount }: Unnamed): boolean => weight * (typeof amount === 'number' ? amount : 1) < 0;

/** Such as "Avoid opening a number that the next seat has opened." */
export function sentenceOf(line: Unnamed): string {
  const { doing, degree } = habitOf(line);
  return `${isAgainst(line) ? 'Avoid' : 'Prefer'} ${doing}${degree}.`;
}

/** The pieces of a name, the most telling first. */
function piecesOf(line: Unnamed): string[] {
  const { parts, scales } = takenApart(line);
  const against = isAgainst(line);
  let spoken: string | undefined;
  const [first, ...others] = parts.map((part, place) => {
    if (!('number' in part)) return 'when' in part && place > 0 ? `if-${part.tag}` : part.tag;
    const { number, tag } = part;
    if (number === spoken) return tag;
    spoken = number;
    const isVerb = against && place === 0 && (number === 'open' || number === 'cover');
    return `${isVerb ? GERUNDS[number] : number}-${tag}`;
  });
  const counted = factsTag(line.amount);
  const short = spoken && spoken === numberOf(line.amount) ? counted.slice(spoken.length + 1) || 'size' : counted;
  const isVerb = /^(open|cover)-/.test(first ?? '') && 'number' in parts[0];
  const head = `${against ? 'avoid-' : isVerb ? '' : 'prefer-'}${first ?? (counted || 'any-move')}`;
  return [head, ...others, ...(scales && first && short ? [`by-${short}`] : [])].filter(Boolean);
}

/** As many whole pieces as there is room for, or failing that, whole words of the first. */
function within(pieces: readonly string[], room: number): string {
  const tidy = pieces.map((piece) => piece.replace(/-+/g, '-').replace(/^-|-$/g, ''));
  const fits = (name: string): boolean => name.length <= room;
  const whole = tidy.join('-');
  if (fits(whole)) return whole;
  const brief = tidy.map((piece) => piece.replace(/^(if|prefer)-/, '').replace(/(open|cover)ing/, '$1'));
  const [first, ...others] = fits(brief[0]) ? brief : brief[0].split('-');
  return others.reduce((name, piece) => (fits(`${name}-${piece}`) ? `${name}-${piece}` : name), first);
}

/** Such as `avoid-opening-next-opened`. It is none of `taken`. */
export function nameOf(line: Unnamed, taken: ReadonlySet<string> = new Set()): string {
  const pieces = piecesOf(line);
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? `-v${count}` : '';
    const name = within(pieces, MAX_NAME_LENGTH - suffix.length) + suffix;
    if (!taken.has(name)) return name;
  }
}
