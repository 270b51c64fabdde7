import { counted, intervalText, listed, POINTS, SIGNED, valueText, type Style } from '../../output/figures.js';
import { GameCount, type Tally } from '../../node/chunks/tally.js';
import { estimateMean, type Estimate } from '../../core/stats/intervals.js';
import { lengthChange, playsAsBase, sidesDiffer, winRateChange } from './table.js';

export const ROUNDS: Style = { ...SIGNED, decimals: 2 };

const ALPHA = 0.05;
const MOST_NAMED = 3;
/** Lengths count as matched unless they clearly differ by more than this share of the base's. */
const LENGTH_TOLERANCE = 0.02;

/** The figure that a verdict is about. */
interface Subject {
  readonly name: string;
  readonly unit: string;
  readonly style: Style;
  readonly change: typeof winRateChange;
}

function subjectOf({ fixture: { entrants } }: Tally): Subject {
  return entrants.length === 1
    ? { name: "the game's length", unit: 'rounds', style: ROUNDS, change: lengthChange }
    : { name: `${entrants[0].label}'s win rate`, unit: 'percentage points', style: POINTS, change: winRateChange };
}

function exceeds({ low, high }: Estimate, margin: number): boolean {
  return low !== null && high !== null && (low > margin || high < -margin);
}

/** In quotes if it has several switches, which would run into the words around them. */
function nameOf({ fixture: { name } }: Tally): string {
  return name!.includes(' ') ? `"${name}"` : name!;
}

function names(variants: readonly Tally[]): string {
  const named = variants.slice(0, MOST_NAMED).map(nameOf);
  return listed(variants.length > MOST_NAMED ? [...named, `${variants.length - MOST_NAMED} more`] : named);
}

/** Bonferroni's correction: the chance that any variant is wrongly called a change stays within `ALPHA`. */
function changeSentence(base: Tally, variants: readonly Tally[]): string {
  const { name, unit, style, change } = subjectOf(base);
  const changes = variants
    .map((variant) => ({ variant, estimate: change(base, variant, ALPHA / variants.length) }))
    .sort((a, b) => Math.abs(b.estimate.value!) - Math.abs(a.estimate.value!));
  const clear = changes.filter(({ estimate }) => exceeds(estimate, 0));
  const { variant, estimate } = clear[0] ?? changes[0];
  const interval = intervalText(estimate, style);
  const level = variants.length === 1 ? '95% interval' : 'joint 95% interval';
  const figure = `${valueText(estimate, style)} ${unit}${interval && ` (${level} ${interval})`}`;
  const which = nameOf(variant);
  if (variants.length === 1) {
    return clear.length > 0
      ? `${which} changes ${name} by ${figure}.`
      : `These games cannot tell whether ${which} changes ${name}: the difference is ${figure}.`;
  }
  const allowing = `Allowing for ${counted(variants.length, 'comparison')}`;
  if (clear.length === 0) {
    return `${allowing}, no variant clearly changes ${name}. The largest difference is ${figure}, with ${which}.`;
  }
  const who = clear.length > MOST_NAMED ? counted(clear.length, 'variant') : names(clear.map((found) => found.variant));
  const changers = `${who} clearly ${clear.length === 1 ? 'changes' : 'change'}`;
  return `${allowing}, ${changers} ${name}. The largest change is ${figure}, with ${which}.`;
}

function unmatched(base: Tally, variants: readonly Tally[]): Tally[] {
  const margin = LENGTH_TOLERANCE * estimateMean(base.ofGames(GameCount.Rounds)).value!;
  return variants.filter((variant) => exceeds(lengthChange(base, variant), margin));
}

/** What to say, if anything, of the `missed` variants, whose games are not as long as the base's. */
function lengthSentence(
  base: Tally,
  variants: readonly Tally[],
  missed: readonly Tally[],
  equalLength: boolean,
): string {
  if (missed.length === 0) return '';
  if (equalLength) return `The search found no target that matches the base's length for ${names(missed)}.`;
  const { entrants, rules } = base.fixture;
  if (entrants.length === 1 || variants.some(({ fixture }) => fixture.rules.target !== rules.target)) return '';
  return `The game's length changes with ${names(missed)}, and longer games favour the better side. --equal-length takes that out.`;
}

/** Which variants change the first entrant's win rate or, in self-play, the game's length. */
export function variantsVerdict([base, ...variants]: readonly Tally[], equalLength: boolean): string {
  if (base.sets === 0) return 'The run stopped before any variant was compared with the base.';
  const same = variants.filter((variant) => playsAsBase(base, variant));
  const others = variants.filter((variant) => !same.includes(variant));
  const resized = base.fixture.entrants.length > 1 && others.some((variant) => sidesDiffer(base, variant));
  const sentences = [
    others.length > 0 && changeSentence(base, others),
    same.length > 0 && `${names(same)} ${same.length === 1 ? 'plays' : 'play'} the same game as the base.`,
    resized && 'Where the number of sides changes, so does an even win rate.',
    lengthSentence(base, variants, unmatched(base, others), equalLength),
  ];
  return sentences.filter(Boolean).join('\n');
}
