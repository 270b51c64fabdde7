import type { Expression } from '../language/expression.js';
import { phrase } from '../language/read-line.js';
import { WEIGHABLE, type Weights } from './features.js';
import type { Term } from './line.js';
import { added, isQuick, shapeOf, type Sum, type Weighing } from './weighing.js';

type Feature = keyof Weights;

const ONCE: Partial<Record<Feature, () => Expression>> = {
  suit: () => phrase`cover_held + open_held * (not double)`,
  lastOfSuit: () => phrase`(cover_held == 0) + (open_held == 0 and not double)`,
  spend: () => phrase`cover_unseen == 0`,
  doubleUnseen: () => phrase`double * cover_unseen`,
  doubleBlank: () => phrase`pips == 0 and double_blank_bonus`,
  square: () => 'equal_ends',
  nextStuck: () => 'next_stuck',
  partnerStuck: () => 'partner_stuck',
};

const EACH_END: Partial<Record<Feature, () => Expression>> = {
  held: () => 'end_held',
  nextFits: () => phrase`end_unseen * (not end_next_lacks)`,
  urgentFits: () => phrase`end_unseen * (not end_next_lacks) * (next_left == 1)`,
  dry: () => phrase`end_unseen == 0`,
  sole: () => phrase`end_unseen == 0 and end_held`,
  unseenDouble: () => 'end_double_unseen',
  nextOpened: () => 'end_next_opened',
  partnerOpened: () => 'end_partner_opened',
  previousOpened: () => phrase`end_prev_opened and players > 2`,
};

const terms = new Map<Feature, Term>();

/** A feature of `view.weigh` in the words of a playbook. Those not listed above are facts by the same name. */
function featureTerm(feature: Feature): Term {
  if (!terms.has(feature)) {
    const value = (EACH_END[feature] ?? ONCE[feature])?.() ?? feature;
    terms.set(feature, { text: feature, value, eachEnd: feature in EACH_END });
  }
  return terms.get(feature)!;
}

/** The features as terms. Those of `heuristic` all stay, even at 0, so that a search of its weights compiles once. */
function featureSum(features: Required<Weights>): Sum {
  const keepsAll = !isQuick(features);
  const names = WEIGHABLE.filter((name) => features[name] !== 0 || (keepsAll && name !== 'playable'));
  return { shape: shapeOf(names.map(featureTerm)), weights: names.map((name) => features[name]) };
}

/** All that a bot goes by, as one list of terms. */
export function wholeSum({ features, lines }: Weighing): Sum {
  return added(featureSum(features), lines);
}
