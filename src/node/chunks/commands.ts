import type { Entrant } from '../../core/chunks/entrant.js';
import { readsAs } from '../entrants/input.js';
import { DEFAULT_MOVE_TIMEOUT } from '../guard/limits.js';
import { commandOf } from '../../core/bots/grammar.js';
import { RunError } from '../../core/text/errors.js';
import type { RuleChanges } from '../../core/rules/rules.js';
import { switchText } from '../../core/rules/switches.js';
import { commandLine, optionWords, ruleWords } from '../../output/command-words.js';
import { fitsInArgument, shellWord, visibleJson } from '../../output/shell.js';
import type { Batch, Fault, Fixture } from '../../core/chunks/batch.js';
import { gamesPerSet } from '../../core/chunks/seating.js';

type Named = Pick<Entrant, 'label' | 'spec'>;

/** Changes as they are typed, for a command that applies them to more than one game. */
export function changeWords({ preset, bonuses, bonus = [], points = [], ...switches }: RuleChanges): string[] {
  return [
    ...(preset ? ['--preset', preset] : []),
    ...Object.entries(switches).flatMap(([name, value]) => ['--rule', `${name}=${switchText(value)}`]),
    ...(bonuses ? ['--rule', 'bonuses=none'] : []),
    ...[...(bonuses ?? []), ...bonus].flatMap((line) => optionWords('bonus', line)),
    ...points.flatMap(([name, value]) => optionWords('rule', `${name}=${value}`)),
  ];
}

/** Whether `label` is what one more `spec` would be numbered as, after entrants with the `earlier` labels. */
function isNextRepeat({ label, spec }: Named, earlier: readonly string[]): boolean {
  let number = 2;
  while (earlier.includes(`${spec}#${number}`)) number++;
  return earlier.includes(spec) && label === `${spec}#${number}`;
}

/** The plainest text that reads back as the entrant, label and all. It takes the arguments that `map` gives. */
export function entrantWord(entrant: Named, place = 0, all: readonly Named[] = []): string {
  const earlier = all.slice(0, place).map(({ label }) => label);
  const { spec } = entrant;
  const label = isNextRepeat(entrant, earlier) ? spec : entrant.label;
  const json = visibleJson(label);
  const spellings = [spec, `${label}=${spec}`, `${json}=${spec}`];
  const plainest = spellings.find(
    (word) => !word.startsWith('-') && fitsInArgument(word) && readsAs(word, label, spec),
  );
  return plainest ?? `${json.replaceAll('=', '\\u003d')}=${spec}`;
}

/** A file as it is typed in a shell, to be read as a path whatever it begins with. */
export function fileWord(path: string): string {
  return shellWord(/^[\w./]/.test(path) && commandOf(path) === undefined ? path : `./${path}`);
}

/** The match that plays some of a fixture's deal sets again. */
export function matchWords(fixture: Fixture, seed: string, firstSet: number, sets = 1): string[] {
  return [
    'match',
    ...fixture.entrants.map(entrantWord),
    ...ruleWords(fixture.rules),
    ...optionWords('seed', seed),
    ...optionWords('first-set', firstSet),
    ...optionWords('games', sets * gamesPerSet(fixture)),
  ];
}

/** The error that ends a run at a failed game, with a command that meets the same fault. */
export class FaultError extends RunError {
  readonly #batch: Batch;
  readonly #fault: Fault;
  readonly #moveTimeout: number;

  constructor(
    batch: Batch,
    fault: Fault,
    moveTimeout: number,
    words = matchWords(batch.fixtures[fault.fixture], batch.seed, fault.dealSet),
  ) {
    const where = `game ${fault.game}${fault.round > 0 ? `, round ${fault.round}` : ''}`;
    const { fixture, entrant, what, detail } = fault;
    const headline =
      entrant === undefined ? what : `${batch.fixtures[fixture].entrants[entrant].label} ${what} in ${where}.`;
    const limit = moveTimeout === DEFAULT_MOVE_TIMEOUT ? [] : optionWords('move-timeout', moveTimeout);
    super([headline, detail, `To reproduce it: ${commandLine([...words, ...limit])}`].filter(Boolean).join('\n'));
    this.#batch = batch;
    this.#fault = fault;
    this.#moveTimeout = moveTimeout;
  }

  get fixture(): Fixture {
    return this.#batch.fixtures[this.#fault.fixture];
  }

  reproducedBy(words: string[]): FaultError {
    return new FaultError(this.#batch, this.#fault, this.#moveTimeout, words);
  }

  /** With the fixture's entrants spelt another way. */
  between(entrants: Entrant[]): FaultError {
    return this.reproducedBy(matchWords({ ...this.fixture, entrants }, this.#batch.seed, this.#fault.dealSet));
  }
}
