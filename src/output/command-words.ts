// Commands as they are typed. Nothing here needs Node, so the lab spells them too.
import { isDefinition } from '../core/rules/bonuses.js';
import { changedSwitches, type Rules } from '../core/rules/rules.js';
import type { Stated } from '../core/worth/example.js';
import { fitsInArgument, shellWord, visibleJson } from './shell.js';

/** An option and its value. They are joined when the value could pass for another option, or must go as JSON. */
export function optionWords(name: string, value: string | number): string[] {
  const text = String(value);
  if (!fitsInArgument(text)) return [`--${name}:=${visibleJson(text)}`];
  return text.startsWith('-') ? [`--${name}=${text}`] : [`--${name}`, text];
}

export function ruleWords(rules: Rules): string[] {
  const preset = rules.preset === 'quinientos' ? [] : ['--preset', rules.preset];
  return [
    ...preset,
    ...changedSwitches(rules).flatMap((change) => optionWords(isDefinition(change) ? 'bonus' : 'rule', change)),
  ];
}

/** A command that a POSIX shell reads back as these words. */
export function commandLine(words: readonly string[]): string {
  return ['capicu', ...words.map(shellWord)].join(' ');
}

export function adviseCommand(position: Stated, rules: Rules): string {
  const stated = Object.entries(position).flatMap(([name, value]) => optionWords(name, value));
  return commandLine(['advise', ...stated, ...ruleWords(rules)]);
}
