import { InputError } from '../core/text/errors.js';
import { renderTable } from '../output/table.js';
import { PRESET_NAMES, PRESETS } from '../core/rules/presets.js';
import { changedSwitches, resolveRules, writtenRules, type Rules } from '../core/rules/rules.js';
import { SWITCH_NAMES, SWITCHES, switchText } from '../core/rules/switches.js';
import { RUN_OPTIONS } from '../studies/input/options.js';
import { readRules } from '../studies/input/rules-option.js';
import type { Command } from './command.js';

function switchesText(rules: Rules): string {
  const changes = changedSwitches(rules);
  const rows = SWITCH_NAMES.map((name) => [name, switchText(rules[name]), SWITCHES[name].values, SWITCHES[name].help]);
  return [
    `${rules.preset}: ${PRESETS[rules.preset].about}`,
    ...(changes.length > 0 ? [`Changed: ${changes.join(', ')}`] : []),
    '',
    renderTable(['switch', 'value', 'choices', 'meaning'], rows),
    ...(rules.bonuses.length > 0 ? ['', 'Bonuses:', ...rules.bonuses.map((line) => `  ${line}`)] : []),
  ].join('\n');
}

function overviewText(): string {
  const rows = PRESET_NAMES.map((name) => [name, PRESETS[name].about]);
  return [
    renderTable(['preset', 'game'], rows),
    switchesText(resolveRules({})),
    'That is the default. See another with capicu rules PRESET, and change a switch with --rule KEY=VALUE.',
  ].join('\n\n');
}

function overviewJson(): string {
  return JSON.stringify(
    Object.fromEntries(PRESET_NAMES.map((preset) => [preset, writtenRules(resolveRules({ preset }))])),
    null,
    2,
  );
}

export const rulesCommand: Command = {
  usage: 'rules [preset]',
  summary: 'List the presets, or show the switches of one',
  options: {
    preset: { value: 'NAME|FILE', help: 'The game, as other commands take it' },
    rule: { value: 'KEY=VALUE', help: 'Change one switch; repeatable' },
    bonus: RUN_OPTIONS.bonus,
    json: { help: "Print JSON; one game's rules can serve as a rules file" },
  },
  examples: [
    ['capicu rules fives', 'Show every switch of All Fives'],
    ['capicu rules quinientos --rule target=300 --json > house.json', 'Save house rules, for --preset house.json'],
    ['capicu rules --bonus "double-out=50 on out if double"', 'Check a bonus of your own'],
  ],
  run(words, { preset, rule, bonus, json }) {
    const games = words.concat(typeof preset === 'boolean' ? [] : (preset ?? []));
    if (games.length > 1) throw new InputError('rules takes one preset or rules file: capicu rules fives');
    if (games.length === 0 && (rule ?? bonus) === undefined) return console.log(json ? overviewJson() : overviewText());
    const rules = readRules({ preset: games[0], rule, bonus });
    console.log(json ? JSON.stringify(writtenRules(rules), null, 2) : switchesText(rules));
  },
};
