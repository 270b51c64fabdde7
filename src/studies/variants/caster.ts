import type { Choice as ParamValue } from '../../core/bots/params.js';
import { leavingModelsOpen } from '../../core/bots/models.js';
import type { Rules } from '../../core/rules/rules.js';
import { RunError } from '../../core/text/errors.js';
import type { Fixture } from '../../core/chunks/batch.js';
import type { Bundles } from '../../core/chunks/entrant.js';
import { checkSeats, readCast } from '../input/cast.js';
import type { Resuming } from '../input/saved-names.js';
import type { Controls } from '../input/study.js';
import { withBaseLines, withBaseModels } from './base-models.js';
import { valueIn, withValue } from './entrant-params.js';
import type { Axis, Choice } from './grid.js';
import { blaming, type GridPoint } from './lineup.js';

/** Makes fixtures. Entrants are read anew for each, since a strategy's defaults may depend on the rules. */
export class Caster {
  readonly bundles: Bundles = {};
  /** By fixture's name, what the entrants' varied parameters would be under its rules. */
  readonly usualParams = new Map<string, Choice>();
  private base?: Fixture;
  private readonly choices = new Map<string, Choice>();

  constructor(
    private readonly options: Resuming & { readonly entrants?: readonly unknown[]; readonly adapt?: number },
    private readonly controls: Controls,
    private readonly axes: readonly Axis[],
  ) {}

  async fixtures(grid: readonly GridPoint[]): Promise<Fixture[]> {
    const fixtures: Fixture[] = [];
    for (const { name, rules, choice } of grid) {
      this.choices.set(name, choice);
      try {
        fixtures.push(await this.fixture(name, rules));
      } catch (error) {
        throw blaming(choice, error);
      }
      this.base = fixtures[0];
    }
    return fixtures;
  }

  async withTarget(fixture: Fixture, target: number): Promise<Fixture> {
    if (target === fixture.rules.target) return fixture;
    const known = Object.keys(this.bundles).length;
    const moved = await this.fixture(fixture.name!, { ...fixture.rules, target });
    if (Object.keys(this.bundles).length === known) return moved;
    throw new RunError('A strategy file changed while the targets were being found. Run this again.');
  }

  private async fixture(name: string, rules: Rules): Promise<Fixture> {
    const { options, base, bundles } = this;
    checkSeats(options.entrants, rules);
    // A variant could add only that its rules are not those that an entrant was made for, which is the study's point.
    const controls = base ? { baseDir: this.controls.baseDir } : this.controls;
    const cast = await readCast(options.entrants, base ? leavingModelsOpen(rules) : rules, controls, options);
    Object.assign(bundles, cast.bundles);
    let entrants = cast.entrants.map((entrant, place) =>
      base ? withBaseModels(entrant, base.entrants[place], rules, bundles) : entrant,
    );
    if (base && options.adapt) entrants = entrants.map((each, place) => withBaseLines(each, base.entrants[place]));
    const params = this.axes.flatMap(({ param }) => param ?? []);
    this.usualParams.set(name, new Map(params.map((param) => [param.name, valueIn(entrants, param) ?? ''])));
    for (const param of params) {
      const value = this.choices.get(name)!.get(param.name);
      if (value !== undefined) entrants = withValue(entrants, param, value as ParamValue);
    }
    return { name, rules, entrants };
  }
}
