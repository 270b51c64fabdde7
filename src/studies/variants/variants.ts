import type { Bundles } from '../../node/entrants/entrant.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { InputError, RunError } from '../../core/text/errors.js';
import { readBoolean } from '../../core/text/values.js';
import { counted } from '../../output/figures.js';
import { csvTable } from '../../output/csv.js';
import { resolveRules, type Rules } from '../../core/rules/rules.js';
import { switchText, type Settings } from '../../core/rules/switches.js';
import type { Fixture } from '../../node/chunks/batch.js';
import { changeWords, entrantWord, optionWords } from '../../node/chunks/commands.js';
import { gamesPerSet, setsFor } from '../../node/chunks/seating.js';
import type { Tally } from '../../node/chunks/tally.js';
import { checkSeats, ENTRANTS_OPTION, gameText, readCast } from '../shared/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Findings, type Plan } from '../shared/conduct.js';
import { equalizeLengths, MAX_TRIALS, trialSets } from './equal-length.js';
import { readOptions, RUN_OPTIONS, type OptionValues, type RunOptions } from '../shared/options.js';
import { readRuleOptions, readRules } from '../shared/rules-option.js';
import type { Controls, Study, StudyResult } from '../shared/study.js';
import { combinations, MAX_VARIANTS, readAxes, splitNumberWarnings, type Axis } from './grid.js';
import { changesTable, variantsExhibits } from './report.js';
import { variantRow, type VariantRow } from './table.js';
import { variantsVerdict } from './verdict.js';

type VariedSwitches = { readonly [Name in keyof Settings]?: string | readonly (Settings[Name] | string)[] };

export interface VariantsOptions extends RunOptions {
  /** One a side, as in a match. The win rates are the first's. */
  readonly entrants: readonly EntrantInput[];
  /** The values to try: `{ 'capicu-bonus': [0, 200] }`, `'capicu-bonus=0,200'`, or a list of such texts. */
  readonly vary: string | readonly string[] | VariedSwitches;
  /** Sets each variant's target so that its games last about as many rounds as the base's. */
  readonly equalLength?: boolean;
  /** The same as `equalLength`, as an experiment file spells it. */
  readonly 'equal-length'?: boolean;
}

export interface VariantsResult extends StudyResult {
  /** The base rules, then each combination. */
  readonly variants: VariantRow[];
}

const VARIANTS_OPTIONS = {
  entrants: ENTRANTS_OPTION,
  vary: {
    value: 'KEY=A,B',
    help: `A switch and the values to try; repeatable, up to ${MAX_VARIANTS} combinations`,
    repeatable: true,
    read: readAxes,
  },
  'equal-length': { help: "Set each variant's target so that games last as long as the base's", read: readBoolean },
  ...RUN_OPTIONS,
};

type Values = OptionValues<typeof VARIANTS_OPTIONS>;

function checkAxes({ vary = [], 'equal-length': equalLength }: Values): Axis[] {
  if (vary.length === 0) throw new InputError('Name a switch to vary, such as --vary capicu-bonus=0,200.', ['vary']);
  if (equalLength && vary.some(({ name }) => name === 'target')) {
    throw new InputError('equal-length sets the target, so target cannot be varied too. Drop one.', ['equal-length']);
  }
  return vary;
}

/** Makes fixtures. Entrants are read anew for each, since a strategy's defaults may depend on the rules. */
class Caster {
  readonly bundles: Bundles = {};
  private readonly warned = new Set<string>();

  constructor(
    private readonly options: Values,
    private readonly controls: Controls,
  ) {}

  async fixture(name: string, rules: Rules): Promise<Fixture> {
    const { options } = this;
    checkSeats(options.entrants, rules);
    const controls = { ...this.controls, onWarning: this.warnOnce };
    const { entrants, bundles } = await readCast(options.entrants, rules, controls, options);
    Object.assign(this.bundles, bundles);
    return { name, rules, entrants };
  }

  readonly withTarget = async (fixture: Fixture, target: number): Promise<Fixture> => {
    if (target === fixture.rules.target) return fixture;
    const known = Object.keys(this.bundles).length;
    const moved = await this.fixture(fixture.name!, { ...fixture.rules, target });
    if (Object.keys(this.bundles).length === known) return moved;
    throw new RunError('A strategy file changed while the targets were being found. Run this again.');
  };

  private readonly warnOnce = (text: string): void => {
    if (!this.warned.has(text)) this.controls.onWarning?.(text);
    this.warned.add(text);
  };
}

/** The base, then each combination. Changes go on the rules as they were typed, so that `auto` is worked out anew. */
async function readFixtures(options: Values, axes: Axis[], caster: Caster, baseDir?: string): Promise<Fixture[]> {
  const fixtures = [await caster.fixture('base', readRules(options, baseDir))];
  const typed = readRuleOptions(options, baseDir);
  for (const { name, changes } of combinations(axes)) {
    try {
      fixtures.push(await caster.fixture(name, resolveRules({ ...typed, ...changes })));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const blamed = error.path.slice(0, 1).filter((key) => key in changes);
      throw new InputError(`The variant ${name} cannot be played. ${error.message}`, ['vary', ...blamed]);
    }
  }
  return fixtures;
}

/** The rules are spelt as they were typed, since a variant works `auto` out anew. */
function gridWords(options: Values, axes: Axis[], baseDir?: string): string[] {
  return [
    ...changeWords(readRuleOptions(options, baseDir)),
    ...axes.flatMap(({ name, values }) => ['--vary', `${name}=${values.map(switchText).join()}`]),
    ...(options['equal-length'] ? ['--equal-length'] : []),
  ];
}

function gamesInOneSet(fixtures: readonly Fixture[]): number {
  return fixtures.reduce((sum, fixture) => sum + gamesPerSet(fixture), 0);
}

/** Gives each fixture's games numbers of their own, when deal sets run up to `endSet`. */
function numbered(fixtures: readonly Fixture[], endSet: number): Fixture[] {
  return fixtures.map((fixture, index) => ({
    ...fixture,
    firstGame: endSet * gamesInOneSet(fixtures.slice(0, index)),
  }));
}

function findings(tallies: Tally[], axes: Axis[], seed: string, equalLength: boolean): Findings<VariantsResult> {
  const [base] = tallies;
  const { rules, entrants } = base.fixture;
  const [first, ...others] = entrants.map(({ label }) => label);
  const varied = axes.map(({ name }) => name);
  return {
    heading:
      `${first} against ${others.join(', ') || 'itself'}: ${counted(base.games, 'game')} of ${gameText(rules)}, and ` +
      `${counted(tallies.length - 1, 'variant')} on the same deals${equalLength ? ' at equal length' : ''}, seed ${seed}`,
    verdict: variantsVerdict(tallies, equalLength),
    variants: tallies.map((tally) => variantRow(base, tally, varied)),
  };
}

async function run(input: unknown, controls: Controls): Promise<VariantsResult> {
  const options = readOptions(VARIANTS_OPTIONS, input);
  const { games = DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0 } = options;
  const { 'equal-length': equalLength = false } = options;
  const axes = checkAxes(options);
  for (const warning of splitNumberWarnings(axes)) controls.onWarning?.(warning);
  const caster = new Caster(options, controls);
  const fixtures = await readFixtures(options, axes, caster, controls.baseDir);
  const sets = Math.max(...fixtures.map((fixture) => setsFor(games, fixture)));
  const logs = planLogs(options, fixtures, 'variant');
  const [base, ...variants] = fixtures;
  let searchGames = equalLength ? MAX_TRIALS * trialSets(sets) * gamesInOneSet(fixtures) : 0;
  const plan: Plan<VariantsResult> = {
    command: 'variants',
    settings: {
      seed,
      games: sets * gamesPerSet(base),
      firstSet,
      rules: base.rules,
      entrants: base.entrants,
      equalLength,
      variants,
    },
    words: [
      ...base.entrants.map(entrantWord),
      ...gridWords(options, axes, controls.baseDir),
      ...optionWords('games', games),
    ],
    bundles: caster.bundles,
    get totalGames() {
      return searchGames + sets * gamesInOneSet(fixtures);
    },
    logs,
    files: { 'variants.csv': (found) => csvTable(found.variants) },
    exhibits: (found) => variantsExhibits(found.variants, base.entrants),
    async play(session) {
      const { withTarget } = caster;
      const chosen = equalLength ? await equalizeLengths(session, { fixtures, seed, sets, withTarget }) : fixtures;
      searchGames = session.games;
      const batch = { seed, fixtures: numbered(chosen, firstSet + sets), firstSet, sets, logs };
      const [tallies] = await session.play([batch]);
      return findings(tallies, axes, seed, equalLength);
    },
  };
  return conduct(plan, options, controls);
}

export const variantsStudy: Study<VariantsResult> = {
  name: 'variants',
  options: VARIANTS_OPTIONS,
  run,
  present: ({ variants }) => [changesTable(variants)],
};
