import type { Entrant } from '../entrants/entrant.js';
import { RunError } from '../../core/text/errors.js';
import { isDefinition } from '../../core/rules/bonuses.js';
import { changedSwitches, type RuleChanges, type Rules } from '../../core/rules/rules.js';
import { switchText } from '../../core/rules/switches.js';
import type { Batch, Fault } from './batch.js';
import { gamesPerSet } from './seating.js';

function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** An option and its value. They are joined when the value could pass for another option. */
export function optionWords(name: string, value: string | number): string[] {
  return String(value).startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, String(value)];
}

export function ruleWords(rules: Rules): string[] {
  const preset = rules.preset === 'quinientos' ? [] : ['--preset', rules.preset];
  return [
    ...preset,
    ...changedSwitches(rules).flatMap((change) => [isDefinition(change) ? '--bonus' : '--rule', change]),
  ];
}

/** Changes as they are typed, for a command that applies them to more than one game. */
export function changeWords({ preset, bonuses, bonus = [], points = [], ...switches }: RuleChanges): string[] {
  return [
    ...(preset ? ['--preset', preset] : []),
    ...Object.entries(switches).flatMap(([name, value]) => ['--rule', `${name}=${switchText(value)}`]),
    ...(bonuses ? ['--rule', 'bonuses=none'] : []),
    ...[...(bonuses ?? []), ...bonus].flatMap((line) => ['--bonus', line]),
    ...points.flatMap(([name, value]) => optionWords('rule', `${name}=${value}`)),
  ];
}

/** An entrant as it is typed. A label that would not be read back as one is left off, which changes no game. */
export function entrantWord({ label, spec }: Entrant): string {
  const isAutomatic = label.replace(/#\d+$/, '') === spec;
  return isAutomatic || /^-|[=:(]|\p{Cc}/u.test(label) ? spec : `${label}=${spec}`;
}

/** A command that a POSIX shell reads back as these words. */
export function commandLine(words: readonly string[]): string {
  return ['capicu', ...words.map(quoted)].join(' ');
}

/** The error that ends a run, with a command that plays the failed game's deal set again. */
export function faultError({ seed, fixtures }: Batch, fault: Fault): RunError {
  const fixture = fixtures[fault.fixture];
  const command = commandLine([
    'match',
    ...fixture.entrants.map(entrantWord),
    ...ruleWords(fixture.rules),
    ...optionWords('seed', seed),
    ...optionWords('first-set', fault.dealSet),
    ...optionWords('games', gamesPerSet(fixture)),
  ]);
  const where = `game ${fault.game}${fault.round > 0 ? `, round ${fault.round}` : ''}`;
  const { entrant, what } = fault;
  const headline = entrant === undefined ? what : `${fixture.entrants[entrant].label} ${what} in ${where}.`;
  return new RunError([headline, fault.detail, `To reproduce it: ${command}`].filter(Boolean).join('\n'));
}
