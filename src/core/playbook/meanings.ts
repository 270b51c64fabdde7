// The facts that follow from others, or from the rules. They are said once, here, for plain code and for lanes.
import type { Setup } from '../engine/setup.js';
import { joined, replacing, type Expression, factsIn } from '../language/expression.js';
import { factNamed, type FactKey } from '../language/facts.js';
import { phrase } from '../language/read-line.js';
import { isHidden, payoutOf } from '../rules/bonus-line.js';
import type { Payouts } from '../rules/payouts.js';

function payouts({ sources }: Setup, paying: Payouts | undefined): Expression[] {
  return (paying?.sources ?? []).map((source) => payoutOf(sources[source].bonus!));
}

function sum(parts: readonly Expression[]): Expression {
  return parts.reduce((total, part) => joined('+', total, part), 0);
}

function countPoints({ multiple }: Setup): Expression {
  return multiple > 0 ? phrase`count * (count % ${multiple} == 0)` : 0;
}

/** What a tile earns as it is laid, whether or not the side may keep it. */
function earnings(setup: Setup): Expression {
  const again = setup.passBonus > 0 ? phrase`${setup.passBonus} * (passes == players - 1)` : 0;
  return sum([countPoints(setup), again, ...payouts(setup, setup.onLay)]);
}

/** What `Round.pointsFor` gives. */
export function keptEarnings(setup: Setup): Expression {
  const earned = earnings(setup);
  return setup.finishesExactly ? phrase`${earned} * (own_score + ${earned} <= target)` : earned;
}

function rounded({ rules, multiple }: Setup, pips: Expression): Expression {
  const step = rules.rounding === 'none' ? 1 : multiple || 5;
  return rules.award === 'none'
    ? 0
    : phrase`(${pips} + ${rules.rounding === 'nearest' ? step >> 1 : 0}) / ${step} * ${step}`;
}

/** Going out counts for the least that it can pay, and a bonus on hidden pips may pay nothing. */
function wins(setup: Setup): Expression {
  const { rules, finishesExactly, resetsStreak } = setup;
  const onOut = payouts(setup, setup.onOut);
  const sure = onOut.filter((payout) => !factsIn(payout).some(isHidden));
  const isCapicu = phrase`not double and (open_ends or cover_ends > 1 and ${+(rules['capicu-ends'] === 'any')})`;
  const isBlank = phrase`high == 0 and (cover_ends == 1 or ${+(rules['double-blank-ends'] === 'any')})`;
  const bonuses = phrase`round_bonus + ${rules['capicu-bonus']} * ${isCapicu} + double_blank_bonus * ${isBlank}`;
  const [least, most] = [rounded(setup, 'least_award'), rounded(setup, 'most_award')];
  const score = phrase`own_score + ${earnings(setup)} + (left == 0) * ${sum([least, bonuses, ...sure])}`;
  const isKnown = finishesExactly ? phrase`${least} == ${most} and ${+(sure.length === onOut.length)}` : 1;
  const isKept = resetsStreak ? phrase`not other_streak` : 1;
  return phrase`${joined(finishesExactly ? '==' : '>=', score, 'target')} and (left or ${isKnown} and ${isKept})`;
}

const MEANINGS = {
  pips: () => phrase`cover + open`,
  high: () => joined('max', 'cover', 'open'),
  low: () => joined('min', 'cover', 'open'),
  double: () => phrase`cover == open`,
  left: () => 'own_left',
  playable: () => 'own_fits',
  side_passes: () => 0,
  target: ({ target }) => target,
  players: ({ players }) => players,
  double_blank_bonus: ({ rules }) => rules['double-blank-bonus'],
  points: (setup) => (setup.scoresIntricately ? keptEarnings : countPoints)(setup),
  wins,
} satisfies Partial<Record<FactKey, (setup: Setup) => Expression>>;

/** The facts of a move that are read from the position. */
export type SeenKey = Exclude<FactKey, keyof typeof MEANINGS | 'own_pips' | 'other_pips'>;

function isAlwaysZero(name: string, { rules, draws, keepsCount, multiple, scoresIntricately }: Setup): boolean {
  if (name === 'replies') return scoresIntricately ? !keepsCount : multiple === 0;
  if (name === 'capicu') return rules['capicu-bonus'] === 0;
  return name === 'boneyard' ? !draws : factNamed(name).seat === 'partner' && !rules.teams;
}

/** What rewrites an expression about a move so that it names only facts with a `SeenKey`. */
export function spellingOut(setup: Setup): (expression: Expression) => Expression {
  const spellOut = replacing((name) => {
    if (isAlwaysZero(name, setup)) return 0;
    return name in MEANINGS ? spellOut(MEANINGS[name as keyof typeof MEANINGS](setup)) : name;
  });
  return spellOut;
}
