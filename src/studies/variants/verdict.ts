import { counted, estimateText, intervalText, listed, valueText } from '../../output/figures.js';
import { PERCENT, POINTS, SIGNED, type Style } from '../../output/figures.js';
import { sideCount } from '../../core/rules/rules.js';
import { GameCount } from '../../core/chunks/tally.js';
import type { Estimate } from '../../core/stats/intervals.js';
import type { Duel } from './adapt.js';
import type { Games } from './fits.js';
import type { Contender } from './lineup.js';
import { gameLength, gameRate, lengthChange, playsAsBase, sidesDiffer, winRate, winRateChange } from './table.js';

export const ROUNDS: Style = { ...SIGNED, decimals: 2 };

const ALPHA = 0.05;
const MOST_NAMED = 3;
/** Lengths count as matched unless they clearly differ by more than this share of the base's. */
const LENGTH_TOLERANCE = 0.02;

/** A variant, or the base, with its games. */
interface Played extends Contender, Games {
  readonly duel?: Duel;
}

/** The figure that a verdict is about. */
interface Subject {
  readonly name: string;
  readonly unit: string;
  readonly style: Style;
  readonly change: typeof winRateChange;
  readonly rises: string;
  readonly falls: string;
}

const LENGTH: Subject = {
  name: "the game's length",
  unit: 'rounds',
  style: ROUNDS,
  change: lengthChange,
  rises: 'Games lengthen',
  falls: 'Games shorten',
};

function winsOf(entrant: string): Subject {
  const name = `${entrant}'s win rate`;
  const [rises, falls] = [`${name} rises`, `${name} falls`];
  return { name, unit: 'percentage points', style: POINTS, change: winRateChange, rises, falls };
}

function exceeds({ low, high }: Estimate, margin: number): boolean {
  return low !== null && high !== null && (low > margin || high < -margin);
}

function phrase({ differences }: Played): string {
  return differences.length > 0 ? listed(differences) : 'the base rules';
}

/** Variants of several switches are only counted, since a list of lists cannot be read. */
function names(variants: readonly Played[]): string {
  if (variants.length === 1) return variants[0].differences.join(' with ');
  const nameable = variants.length <= MOST_NAMED && variants.every(({ differences }) => differences.length === 1);
  return nameable ? listed(variants.map(phrase)) : counted(variants.length, 'variant');
}

function negated({ value, low, high }: Estimate): Estimate {
  return { value: -value!, low: -high!, high: -low! };
}

/** Bonferroni's correction: the chance that any variant is wrongly called a change stays within `ALPHA`. */
function changeSentences(subject: Subject, base: Played, variants: readonly Played[], among = 'variant'): string[] {
  if (variants.length === 0) return [];
  const { name, unit, change } = subject;
  const changes = variants
    .map((variant) => ({ variant, estimate: change(base, variant, ALPHA / variants.length) }))
    .sort((a, b) => Math.abs(b.estimate.value!) - Math.abs(a.estimate.value!));
  const clear = changes.filter(({ estimate }) => exceeds(estimate, 0));
  const { variant, estimate } = clear[0] ?? changes[0];
  const alone = variants.length === 1;
  const figure = (size: Estimate, style: Style): string => {
    const interval = intervalText(size, style);
    return `${valueText(size, style)} ${unit}${interval && ` (${alone ? '' : 'joint '}95% interval ${interval})`}`;
  };
  const allowing = `Allowing for ${counted(variants.length, 'comparison')}`;
  if (clear.length === 0) {
    const difference = figure(estimate, subject.style);
    return alone
      ? [`These games show no clear change in ${name} with ${phrase(variant)}.`, `The difference is ${difference}.`]
      : [
          `No ${among} clearly changes ${name}.`,
          `${allowing}, the largest difference is ${difference}, with ${phrase(variant)}.`,
        ];
  }
  const [moves, size] = estimate.value! > 0 ? [subject.rises, estimate] : [subject.falls, negated(estimate)];
  const headline = `${moves} by ${figure(size, { ...subject.style, signed: false })} with ${phrase(variant)}.`;
  if (alone) return [headline];
  return clear.length === 1
    ? [headline, `${allowing}, no other ${among} clearly changes ${name}.`]
    : [
        headline,
        `That is the largest change. ${allowing}, ${names(clear.map((found) => found.variant))} clearly change ${name}.`,
      ];
}

/** A win rate among more or fewer sides is set beside its own even share, and never called a rise or a fall. */
function sidesSentences(entrant: string, base: Played, resized: readonly Played[]): string[] {
  if (resized.length === 0) return [];
  const share = (each: Played): string =>
    `${estimateText(winRate(each), PERCENT)} as one of ${sideCount(each.rules)} sides with ${phrase(each)}`;
  const shares = [base, ...resized.slice(0, resized.length > MOST_NAMED ? 1 : MOST_NAMED)].map(share);
  return [
    `${entrant} wins ${listed(shares)}.`,
    'Where the number of sides changes, so does an even win rate, so those are not counted as changes.',
  ];
}

/** What self-play can say besides length: how safe an early lead is. */
function comebackSentence(played: readonly Played[]): string {
  const rates = played
    .map((each) => ({ each, rate: gameRate(each, GameCount.Comebacks) }))
    .sort((a, b) => a.rate.value! - b.rate.value!);
  const [least, most] = [rates[0], rates.at(-1)!].map(
    ({ each, rate }) => `${estimateText(rate, PERCENT)} of games with ${phrase(each)}`,
  );
  return `The side that first gets halfway goes on to lose ${least}, and ${most}.`;
}

/** What to say, if anything, of the variants whose games are not as long as the base's. */
function lengthSentence(base: Played, variants: readonly Played[], equalLength: boolean): string {
  const margin = LENGTH_TOLERANCE * gameLength(base).value!;
  const missed = variants.filter((variant) => exceeds(lengthChange(base, variant), margin));
  if (missed.length === 0) return '';
  if (equalLength) return `The search found no target that matches the base's length for ${names(missed)}.`;
  if (base.tally.fixture.entrants.length === 1 || base.settings.has('target')) return '';
  return `The game's length changes with ${names(missed)}, and longer games favour the better side. --equal-length takes that out.`;
}

function findingSentences(base: Played, variants: readonly Played[]): string[] {
  if (variants.length === 0) return [];
  const [{ label }, ...opponents] = base.tally.fixture.entrants;
  if (opponents.length === 0) {
    return [...changeSentences(LENGTH, base, variants), comebackSentence([base, ...variants])];
  }
  const resized = variants.filter(({ tally }) => sidesDiffer(base.tally, tally));
  const alike = variants.filter((variant) => !resized.includes(variant));
  const among = resized.length > 0 ? `variant of ${sideCount(base.rules)} sides` : undefined;
  return [...changeSentences(winsOf(label), base, alike, among), ...sidesSentences(label, base, resized)];
}

/** Whether good play changes: whether a model that learned a variant beats, under it, one that learned the base. */
function adaptationSentences(variants: readonly Played[]): string[] {
  const fought = variants.filter(({ duel }) => duel && !duel.isMirror && duel.winRate().value !== null);
  if (fought.length === 0) return [];
  const duels = fought
    .map((variant) => ({
      variant,
      even: 1 / sideCount(variant.rules),
      rate: variant.duel!.winRate(ALPHA / fought.length),
    }))
    .sort((a, b) => b.rate.value! - b.even - (a.rate.value! - a.even));
  const clear = duels.filter(({ rate, even }) => rate.low! > even);
  const { variant, rate } = clear[0] ?? duels[0];
  const alone = fought.length === 1;
  const interval = intervalText(rate, PERCENT);
  const figure =
    `with ${phrase(variant)}, the ${variant.duel!.kind === 'model' ? 'model' : 'fit'} of ${variant.duel!.entrant} that learned it wins ${valueText(rate, PERCENT)} ` +
    `${interval && `(${alone ? '' : 'joint '}95% interval ${interval}) `}against the one that learned the base`;
  const luck = interval
    ? 'The intervals include the luck of training.'
    : 'One training cannot show how much of it is luck.';
  const finding =
    clear.length > 0
      ? `Good play changes with ${names(clear.map((each) => each.variant))}`
      : 'Training found no clearly better way to play';
  return [
    `That is the effect once the ${variant.duel!.kind}s have learned each variant. ${luck}`,
    `${finding}: ${alone ? '' : 'at most, '}${figure}.`,
  ];
}

/** Which variants change the first entrant's win rate or, in self-play, the game's length. Line one is the headline. */
export function variantsVerdict(
  games: readonly Games[],
  lineup: readonly Contender[],
  equalLength: boolean,
  duels?: readonly Duel[],
): string {
  const [base, ...variants] = lineup
    .map((contender, index): Played => ({ ...contender, ...games[index], duel: duels?.[index] }))
    .filter(({ repeatsBase }) => !repeatsBase);
  if (base.tally.sets === 0) return 'The run stopped before any variant was compared with the base.';
  const same = variants.filter(({ tally }) => playsAsBase(base.tally, tally));
  const others = variants.filter((variant) => !same.includes(variant));
  const sentences = [
    ...findingSentences(base, others),
    ...adaptationSentences(others),
    same.length > 0 && `${names(same)} ${same.length === 1 ? 'plays' : 'play'} the same game as the base.`,
    lengthSentence(base, others, equalLength),
  ];
  return sentences.filter(Boolean).join('\n');
}
