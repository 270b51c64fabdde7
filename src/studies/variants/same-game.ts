import { readBonus } from '../../core/rules/bonus-line.js';
import { tilesInSet, type Rules } from '../../core/rules/rules.js';
import { SWITCH_NAMES, switchText, type SwitchName } from '../../core/rules/switches.js';

/** A bonus that names one of these facts tells more ends apart, and so changes the legal moves even at 0 points. */
const END_FACTS = [/ on .*\bcount\b/, / on .*\bdouble_end\b/];

function liveBonuses({ bonuses }: Rules): string {
  const paying = bonuses.filter((line) => readBonus(line).points > 0).sort();
  return [...paying, ...END_FACTS.map((fact) => bonuses.some((line) => fact.test(line)))].join('\n');
}

/** The switches that can bear on play, given the others, as one text. */
function liveSwitches(rules: Rules): string {
  const dealsAll = rules.players * rules['hand-size'] === tilesInSet(rules['max-pip']);
  const neverDraws = rules.draw === 'none' || dealsAll;
  const bonuses = rules['round-bonuses'].slice(0, rules['round-bonuses'].findLastIndex((bonus) => bonus > 0) + 1);
  const inert: Partial<Record<SwitchName, boolean>> = {
    draw: neverDraws,
    reserve: neverDraws,
    'no-double': neverDraws || rules['first-lead'] === 'lot',
    'block-winner': rules.players === 2 || (!rules.teams && rules['block-winner'] !== 'blocker-or-next'),
    rounding: rules.award === 'none',
    'tie-lead': rules['next-lead'] !== 'winner',
    'blocked-round-bonus': bonuses.length === 0,
    'capicu-ends': rules['capicu-bonus'] === 0,
    'double-blank-ends': rules['double-blank-bonus'] === 0,
  };
  const trimmed = { ...rules, 'round-bonuses': bonuses };
  return SWITCH_NAMES.map((name) => (inert[name] ? '' : switchText(trimmed[name]))).join(' ');
}

/** Whether the rules differ only in switches that the others leave with nothing to do. */
export function isSameGame(a: Rules, b: Rules): boolean {
  return liveSwitches(a) === liveSwitches(b) && liveBonuses(a) === liveBonuses(b);
}
