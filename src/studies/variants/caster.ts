import { leavingModelsOpen } from '../../core/bots/models.js';
import type { Rules } from '../../core/rules/rules.js';
import { RunError } from '../../core/text/errors.js';
import type { Fixture } from '../../core/chunks/batch.js';
import type { Bundles } from '../../core/chunks/entrant.js';
import { checkSeats, readCast } from '../input/cast.js';
import type { Resuming } from '../input/saved-names.js';
import type { Controls } from '../input/study.js';
import { withBaseModels } from './base-models.js';
import { blaming, type Contender } from './lineup.js';

/** Makes fixtures. Entrants are read anew for each, since a strategy's defaults may depend on the rules. */
export class Caster {
  readonly bundles: Bundles = {};
  private base?: Fixture;

  constructor(
    private readonly options: Resuming & { readonly entrants?: readonly unknown[] },
    private readonly controls: Controls,
  ) {}

  async fixtures(lineup: readonly Contender[]): Promise<Fixture[]> {
    const fixtures: Fixture[] = [];
    for (const { name, rules, choice } of lineup) {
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
    const entrants = cast.entrants.map((entrant, place) =>
      base ? withBaseModels(entrant, base.entrants[place], rules, bundles) : entrant,
    );
    return { name, rules, entrants };
  }
}
