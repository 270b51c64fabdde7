// The built-in `playbook`. Its files are in strategies/playbooks, and the build packs their lines for a page.
import { NO_WEIGHTS } from '../playbook/features.js';
import { readWeightedLine, termOf } from '../playbook/line.js';
import { shapeOf } from '../playbook/weighing.js';
import { readBonus } from '../rules/bonus-line.js';
import type { Rules } from '../rules/rules.js';
import type { Bot, Strategy } from '../strategy/types.js';
import { chooserBy } from '../strategy/weighing-bot.js';
import { InputError } from '../text/errors.js';
import { PACKED, WORDS } from './playbook-bytes.js';

export const PLAYBOOK = 'playbook';

/** The name of the file for the rules' kind of game. */
export function shippedPlaybookFor(rules: Rules): string {
  if (rules['score-multiple'] > 0) return rules.spinner === 'none' ? 'fives' : 'spinner';
  if (rules.award === 'none' && rules.bonuses.some((line) => readBonus(line).event === 'lay')) return 'laying';
  if (!rules.teams) return rules.draw === 'none' ? 'block' : 'draw';
  if (rules['max-pip'] > 6) return 'cuban';
  if (rules.award === 'none') return 'jamaican';
  if (rules['capicu-bonus'] >= 50 || rules['round-bonuses'].length > 0) return 'quinientos';
  return rules['pass-bonus'] > 0 ? 'dominican' : 'partnership';
}

const choosers = new Map<string, Bot['choose']>();

/** Undoes the build's code for a word. */
function wordOf(_: string, capital: string, small: string): string {
  return ` ${WORDS.split(',')[26 * (capital ? capital.charCodeAt(0) - 64 : 0) + small.charCodeAt(0) - 97]} `;
}

function chooserOf(name: string): Bot['choose'] {
  const texts = PACKED[name].replace(/([A-Z]?)([a-z])/g, wordOf).split(';');
  const lines = texts.map((line) => readWeightedLine(`line = ${line}`, (_, cause) => new InputError(cause)));
  return chooserBy({
    features: NO_WEIGHTS,
    lines: { shape: shapeOf(lines.map(termOf)), weights: lines.map(({ weight }) => weight) },
  });
}

export const shippedPlaybook: Strategy = {
  name: PLAYBOOK,
  description: 'Plays by the shipped playbook for this kind of game',
  create(_, rules) {
    const name = shippedPlaybookFor(rules);
    if (!choosers.has(name)) choosers.set(name, chooserOf(name));
    return { choose: choosers.get(name)! };
  },
};
