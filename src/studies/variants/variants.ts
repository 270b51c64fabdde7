import type { EntrantInput } from '../../node/entrants/resolve.js';
import { at, InputError } from '../../core/text/errors.js';
import { readBoolean } from '../../core/text/values.js';
import { csvTable } from '../../output/csv.js';
import { counted, listed } from '../../output/figures.js';
import { sideCount } from '../../core/rules/rules.js';
import type { Settings } from '../../core/rules/switches.js';
import type { Fixture } from '../../core/chunks/batch.js';
import { changeWords, entrantWord } from '../../node/chunks/commands.js';
import { optionWords } from '../../output/command-words.js';
import { gamesInOneSet, gamesPerSet, numbered, setsFor } from '../../core/chunks/seating.js';
import { ENTRANTS_OPTION, gameText, readCast } from '../input/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Findings, type Plan } from '../run/conduct.js';
import { equalizeLengths, MAX_TRIALS, trialSets } from './equal-length.js';
import { readOptions, RUN_OPTIONS, type OptionValues, type RunOptions } from '../input/options.js';
import { studyWords } from '../run/rescue.js';
import type { Session } from '../run/session.js';
import { readRuleOptions, readRules } from '../input/rules-option.js';
import type { Controls, Study, StudyResult } from '../input/study.js';
import { readRounds, type Training } from '../run/training.js';
import { Adaptation, type Duel } from './adapt.js';
import { usesModel } from './base-models.js';
import { Caster } from './caster.js';
import { declarationsOf } from './entrant-params.js';
import { withModelsNamed } from './fault.js';
import { FITS, playFitted, type Games } from './fits.js';
import { joinValues } from './values.js';
import { choiceText, readAxes, variesEntrant, type Axis } from './grid.js';
import { knownBonuses, lineupOf, readGrid, type Contender } from './lineup.js';
import { adaptedRows, withRefits, type AdaptedRow } from './refits.js';
import { variantsExhibits, variantsTables, type Caption } from './report.js';
import { resumesOneTraining } from './saved-fits.js';
import { variantRow, variantsCsv, type VariantRow } from './table.js';
import { MAX_VARIANTS } from './values.js';
import { variantsVerdict } from './verdict.js';

type VariedSwitches = { readonly [Name in keyof Settings]?: string | readonly (Settings[Name] | string)[] };
/** `preset`, bonuses of one's own and `LABEL:PARAM` may be varied too. */
type Varied = VariedSwitches | Readonly<Record<string, string | readonly unknown[]>>;

export interface VariantsOptions extends RunOptions {
  /** One a side, as in a match. The win rates are the first's. */
  readonly entrants: readonly EntrantInput[];
  /** The values to try: `{ 'capicu-bonus': [0, 200] }`, `'capicu-bonus=0..200:50'`, or a list of such texts. */
  readonly vary: string | readonly string[] | Varied;
  /** Makes one change at a time, in place of every combination. */
  readonly each?: boolean;
  /** Sets each variant's target so that its games last about as many rounds as the base's. */
  readonly equalLength?: boolean;
  /** The same as `equalLength`, as an experiment file spells it. */
  readonly 'equal-length'?: boolean;
  /** Rounds that `learned` and models train for under each variant and the base, in each of four trainings. For a playbook, the budget of each refit. */
  readonly adapt?: number | string;
}

export interface VariantsResult extends StudyResult {
  /** The base rules, then each combination. */
  readonly variants: VariantRow[];
  /** For each of `variants`, how a person is shown it. */
  readonly captions: Caption[];
  /** With `adapt`, each playbook's lines under each variant. */
  readonly adapted?: AdaptedRow[];
}

const VARIANTS_OPTIONS = {
  entrants: ENTRANTS_OPTION,
  vary: {
    value: 'KEY=A,B',
    help: `A switch, bonus, preset or entrant's LABEL:PARAM, and the values to try, or a range such as 0..200:50; repeatable, up to ${MAX_VARIANTS} combinations`,
    repeatable: true,
    // It is checked once the rules are read, since they name the bonuses.
    read: (value: unknown): unknown => value,
  },
  each: { help: 'Make one change at a time, in place of every combination', read: readBoolean },
  'equal-length': { help: "Set each variant's target so that games last as long as the base's", read: readBoolean },
  adapt: {
    value: 'N',
    help: 'Under each variant, four times over, first refit playbooks on a budget of N, and train models for N rounds',
    read: readRounds,
  },
  ...RUN_OPTIONS,
};

type Values = OptionValues<typeof VARIANTS_OPTIONS>;

async function checkAxes(options: Values, baseDir?: string): Promise<Axis[]> {
  const { vary: given = [], each, 'equal-length': equalLength } = options;
  const bonuses = knownBonuses(readRuleOptions(options, baseDir));
  const cast =
    variesEntrant(given) && (await readCast(options.entrants, readRules(options, baseDir), { baseDir }, options));
  const entrants = cast ? await declarationsOf(cast) : [];
  const vary = at('vary', () => readAxes(given, { bonuses, entrants, each }));
  if (vary.length === 0) throw new InputError('Name a switch to vary, such as --vary capicu-bonus=0,200.', ['vary']);
  if (equalLength && vary.some(({ name }) => name === 'target')) {
    throw new InputError('equal-length sets the target, so target cannot be varied too. Drop one.', ['equal-length']);
  }
  return vary;
}

/** The rules are spelt as they were typed, since a variant works `auto` out anew. */
function gridWords(options: Values, axes: Axis[], baseDir?: string): string[] {
  return [
    ...changeWords(readRuleOptions(options, baseDir)),
    ...axes.flatMap(({ name, values }) => optionWords('vary', `${name}=${joinValues(values.map(choiceText))}`)),
    ...(options.each ? ['--each'] : []),
    ...(options['equal-length'] ? ['--equal-length'] : []),
    ...(options.adapt ? optionWords('adapt', options.adapt) : []),
  ];
}

/** Another set of tiles, or other hands, cannot be the same deal. */
function dealsAlike({ rules: a }: Contender, { rules: b }: Contender): boolean {
  return a['max-pip'] === b['max-pip'] && a.players === b.players && a['hand-size'] === b['hand-size'];
}

function unlearnedWarning({ entrants }: Fixture): string | undefined {
  const labels = entrants.filter(usesModel).map(({ label }) => label);
  if (labels.length === 0) return undefined;
  return `Every variant is played with the base's model for ${listed(labels)}, which has not learned the other rules. --adapt ROUNDS lets learned and model entrants learn each.`;
}

function findings(games: Games[], lineup: Contender[], options: Values, duels?: Duel[]): Findings<VariantsResult> {
  const { seed = DEFAULT_SEED, 'equal-length': equalLength = false, adapt } = options;
  const effort =
    duels?.[0].kind === 'playbook'
      ? `refitted on ${counted(adapt!, 'game')}`
      : `learned for ${counted(adapt ?? 0, 'round')}`;
  const learned = adapt ? `, each ${effort}` : '';
  const base = games[0].tally;
  const { rules, entrants } = base.fixture;
  const [first, ...others] = entrants.map(({ label }) => label);
  const deals = lineup.every((each) => dealsAlike(each, lineup[0])) ? ' on the same deals' : '';
  const variants = counted(lineup.filter(({ repeatsBase }) => !repeatsBase).length - 1, 'variant');
  return {
    heading:
      `${first} against ${others.join(', ') || 'itself'}: ${counted(base.games, 'game')} of ${gameText(rules)}, and ` +
      `${variants}${deals}${equalLength ? ' at equal length' : ''}${learned}, seed ${seed}`,
    verdict: variantsVerdict(games, lineup, equalLength, duels),
    variants: games.map((variant, index) => variantRow(games[0], variant, lineup[index], duels?.[index])),
    captions: lineup.map(({ label, repeatsBase, rules }) => ({
      label,
      repeatsBase,
      sides: sideCount(rules),
      selfPlay: others.length === 0,
    })),
  };
}

async function run(input: unknown, controls: Controls): Promise<VariantsResult> {
  const options = readOptions(VARIANTS_OPTIONS, input);
  const { games = DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0 } = options;
  const { 'equal-length': equalLength = false, adapt } = options;
  const axes = await checkAxes(options, controls.baseDir);
  const caster = new Caster(options, controls, axes);
  const grid = readGrid(options, axes, options.each ?? false, controls.baseDir);
  const fixtures = await caster.fixtures(grid);
  const lineup = lineupOf(grid, axes, readRuleOptions(options, controls.baseDir), [...caster.usualParams.values()]);
  const sets = Math.max(...fixtures.map((fixture) => setsFor(games, fixture)));
  const logs = planLogs(options, fixtures, 'variant');
  const [base, ...variants] = fixtures;
  const trainings = adapt && !resumesOneTraining(options, controls.baseDir) ? Math.min(FITS, sets) : undefined;
  const adaptation = adapt ? new Adaptation(fixtures, caster.bundles, adapt, trainings ?? 1) : undefined;
  const unlearned = !adaptation && unlearnedWarning(base);
  if (unlearned) controls.onWarning?.(unlearned);
  let searchGames = equalLength ? MAX_TRIALS * trialSets(sets) * gamesInOneSet(fixtures) : 0;
  searchGames += adaptation?.fitGames ?? 0;
  const plan: Plan<VariantsResult> = {
    command: 'variants',
    settings: {
      seed,
      games: sets * gamesPerSet(base),
      firstSet,
      rules: base.rules,
      entrants: base.entrants,
      equalLength,
      adapt,
      trainings,
      variants,
    },
    words: [
      ...base.entrants.map(entrantWord),
      ...gridWords(options, axes, controls.baseDir),
      ...optionWords('games', games),
    ],
    bundles: caster.bundles,
    get totalGames() {
      return searchGames + sets * (gamesInOneSet(fixtures) + (adaptation?.duelGames ?? 0));
    },
    totalRounds: adaptation?.totalRounds,
    fits: Boolean(adaptation?.fitGames),
    logs,
    files: {
      'variants.csv': (found) => variantsCsv(found.variants),
      ...(adaptation?.fitGames ? { 'adapted.csv': (found) => csvTable(found.adapted!) } : {}),
    },
    exhibits: (found) => variantsExhibits(found, lineup, axes, base.entrants[0].label),
    play: (session, training) =>
      play(session, training).catch((error: unknown) => {
        throw withModelsNamed(error, studyWords(plan, options), training, adaptation);
      }),
  };
  async function play(session: Session, training: Training): Promise<Findings<VariantsResult>> {
    await adaptation?.train(training, seed);
    if (training.interrupted) controls.signal?.throwIfAborted();
    const adapted = (fixture: Fixture): Fixture => adaptation?.fits[0](fixture) ?? fixture;
    const withTarget = (fixture: Fixture, target: number): Promise<Fixture> =>
      caster.withTarget(fixture, target).then(adapted);
    const search = { fixtures: fixtures.map(adapted), seed, sets, withTarget };
    const chosen = equalLength ? await equalizeLengths(session, search) : search.fixtures;
    searchGames = session.games;
    const measured = chosen.map((fixture) => ({ ...fixture, lengths: true }));
    const batch = { seed, fixtures: numbered(measured, firstSet + sets), firstSet, sets, logs };
    const played = await playFitted(session, batch, adaptation?.fits);
    const found = findings(played, lineup, options, await adaptation?.duel(session, batch));
    return adaptation?.fitGames ? withRefits(found, adaptedRows(adaptation.playbooks, lineup)) : found;
  }
  return conduct(plan, options, controls);
}

export const variantsStudy: Study<VariantsResult> = {
  name: 'variants',
  options: VARIANTS_OPTIONS,
  run,
  present: variantsTables,
};
