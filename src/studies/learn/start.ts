// Where a course starts: its rules, and any model that it goes on from.
import type { Model } from '../../core/learning/model.js';
import { bonusNames } from '../../core/rules/bonuses.js';
import { writtenRules, type Rules } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import { modelOf } from '../../node/entrants/models.js';
import { resolveEntrants } from '../../node/entrants/resolve.js';
import { auditionsWithin } from '../../node/threads/auditions.js';
import { readRuleOptions, readRules, type RuleOptions } from '../input/rules-option.js';

interface Start {
  readonly model: Model;
  readonly spec: string;
}

/** Errors name `option`, where those of a cast name `entrants`. */
export function blamedOn<Found>(option: string, found: Promise<Found>): Promise<Found> {
  return found.catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, option === 'from' ? [option] : [option, ...error.path.slice(1)]);
  });
}

/** Other rules than its own are the point of training it further, so its warnings are dropped. */
async function lookUp(from: unknown, baseDir: string, rules?: Rules): Promise<{ model?: Model; spec: string }> {
  const cast = resolveEntrants([from], { rules, baseDir, auditions: auditionsWithin() });
  const { entrants, bundles } = await blamedOn('from', cast);
  const [{ spec, players }] = entrants;
  return { spec, model: players.length === 1 ? modelOf(players[0], bundles) : undefined };
}

/** Unless the options name a whole game, they change the model's own rules. */
async function rulesFor(options: RuleOptions, from: unknown, baseDir: string): Promise<Rules> {
  const { preset, bonus = [] } = readRuleOptions(options, baseDir);
  const namesGame = (options.rules ?? options.preset ?? preset) !== undefined;
  const own = namesGame ? undefined : (await lookUp(from, baseDir)).model?.rules;
  if (!own) return readRules(options, baseDir);
  // A bonus that is given again takes the place of the model's.
  const given = bonusNames(bonus);
  const bonuses = own.bonuses.filter((line) => !findName(bonusNames([line])[0], given));
  return readRules({ ...options, rules: { ...writtenRules(own), bonuses } }, baseDir);
}

export async function readStart(
  options: RuleOptions & { readonly from?: unknown },
  baseDir = '.',
): Promise<{ rules: Rules; start?: Start }> {
  if (options.from === undefined) return { rules: readRules(options, baseDir) };
  const rules = await rulesFor(options, options.from, baseDir);
  const { model, spec } = await lookUp(options.from, baseDir, rules);
  if (model) return { rules, start: { model, spec } };
  const fix = 'Name a model.json, or leave --from out to start from nothing.';
  throw new InputError(`${shown(spec)} is not a model. ${fix}`, ['from']);
}
