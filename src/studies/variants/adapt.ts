// variants --adapt: models and playbooks learn each variant before they play it.
import { joinPartners } from '../../core/bots/grammar.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import type { Estimate } from '../../core/stats/intervals.js';
import { InputError } from '../../core/text/errors.js';
import type { Batch, Fixture } from '../../core/chunks/batch.js';
import type { Bundles, Entrant, Player } from '../../core/chunks/entrant.js';
import { modelOf } from '../../node/entrants/models.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import type { Session } from '../run/session.js';
import type { Training } from '../run/training.js';
import { playFitted, type Fit, type Games } from './fits.js';
import { pupilOf, type Learned, type Pupil } from './pupils.js';
import type { Refitted } from './refits.js';
import { isSameGame } from './same-game.js';
import { winRate } from './table.js';

/** With less, a fit's few steps would be all luck. */
const LEAST_REFIT = 1000;

/** One pupil's learning of one variant. Variants that are the same game share it. */
interface Lesson {
  readonly pupil: Pupil;
  readonly rules: Rules;
  /** By training. */
  readonly adapted: Learned[];
}

/** Under one variant, how the player that learned it does against the one that learned the base. */
export interface Duel {
  readonly entrant: string;
  readonly kind: Pupil['kind'];
  /** Whether they are one player, so that no game is needed. */
  readonly isMirror: boolean;
  winRate(alpha?: number): Estimate;
}

export class Adaptation {
  private readonly lessons: Lesson[] = [];
  /** By fixture, entrant and player. */
  private readonly lessonOf: (Lesson | undefined)[][][];
  /** The place of the first entrant that learns. */
  private readonly first: number;

  /** `fixtures` are the base, and then the variants. */
  constructor(
    private readonly fixtures: readonly Fixture[],
    private readonly bundles: Bundles,
    private readonly effort: number,
    private readonly trainings: number,
  ) {
    this.lessonOf = fixtures.map(({ rules, entrants }, variant) =>
      entrants.map(({ players }, place) =>
        players.map((_, seat) => {
          const selves = fixtures.map((fixture) => fixture.entrants[place].players[seat]);
          const pupil = pupilOf(selves, variant, bundles);
          return pupil && this.lesson({ pupil, rules, adapted: [] });
        }),
      ),
    );
    if (this.fitGames > 0 && effort < LEAST_REFIT) {
      throw new InputError(`A playbook cannot be refitted on so small a budget. Give --adapt 1k or more.`, ['adapt']);
    }
    this.first = this.lessonOf[0].findIndex((players) => players.some(Boolean));
    if (this.first >= 0) return;
    throw new InputError(
      'adapt needs an entrant that can learn: playbook, a .playbook file with lines, a model.json, or learned where a shipped model suits the base rules. ' +
        '"capicu learn" makes a model for any rules.',
      ['adapt'],
    );
  }

  get totalRounds(): number {
    return this.effortOf('model');
  }

  /** The games' worth that all the refits take. */
  get fitGames(): number {
    return this.effortOf('playbook');
  }

  /** Once they have been refitted. Of two partners that both were, each is told by its place. */
  get playbooks(): Refitted[] {
    return this.fixtures[0].entrants.flatMap(({ label }, place) => {
      const seats = this.lessonOf[0][place].flatMap((lesson, seat) => (lesson?.pupil.kind === 'playbook' ? seat : []));
      const refits = new Map(this.lessons.map((lesson) => [lesson, lesson.adapted.map(({ refit }) => refit!)]));
      return seats.map((seat) => ({
        entrant: seats.length > 1 ? `${label} (partner ${seat + 1})` : label,
        refits: this.lessonOf.map((lessons) => refits.get(lessons[place][seat]!)!),
      }));
    });
  }

  /** The games in one deal set of all the duels. */
  get duelGames(): number {
    return this.fixtures.reduce((sum, { rules }, index) => sum + (this.isMirror(index) ? 0 : sideCount(rules)), 0);
  }

  /** A training's lessons have the same seed, so that its models differ by their rules and as little else as may be. */
  async train(training: Training, studySeed: string): Promise<void> {
    for (let index = 0; index < this.trainings; index++) {
      const seed = `adapt${index || ''}:${studySeed}`;
      for (const { rules, pupil, adapted } of this.lessons) {
        const learned = await pupil.learn(training, rules, seed, this.effort);
        if (training.interrupted) return;
        adapted[index] = learned;
      }
    }
  }

  /** For each training, what seats the players that have learned a fixture. */
  get fits(): Fit[] {
    return Array.from({ length: this.trainings }, (_, training) => (fixture) => {
      const lessons = this.lessonOf[this.fixtures.findIndex(({ name }) => name === fixture.name)];
      const entrants = fixture.entrants.map((entrant, place) => {
        const players = entrant.players.map(
          (player, seat) => lessons[place][seat]?.adapted[training]?.player ?? player,
        );
        // A fault's command must name the new weights.
        const isRefitted = lessons[place].some((lesson) => lesson?.pupil.kind === 'playbook');
        const spec = isRefitted ? joinPartners(players.map((player) => spellPlayer(player, '.'))) : entrant.spec;
        return { ...entrant, spec, players };
      });
      return { ...fixture, entrants };
    });
  }

  /** A duel for each of `played`'s fixtures, on deals of their own. */
  async duel(session: Session, { seed, fixtures: played, firstSet, sets }: Batch): Promise<Duel[]> {
    const learner = ({ entrants }: Fixture): Entrant => entrants[this.first];
    const { label } = learner(played[0]);
    const fits = this.fits.map((fit): Fit => {
      const unadapted = { ...learner(fit(played[0])), label: `${label}, adapted to the base` };
      return (fixture) => ({ rules: fixture.rules, entrants: [learner(fit(fixture)), unadapted] });
    });
    const fixtures = played.filter((_, index) => !this.isMirror(index));
    const batch = { seed: `adaptation:${seed}`, fixtures, firstSet, sets, unlisted: true };
    const games = fixtures.length > 0 ? await playFitted(session, batch, fits) : [];
    const { kind } = this.lessonOf[0][this.first].find(Boolean)!.pupil;
    return played.map(({ rules }, index) =>
      duelOf(label, kind, rules, this.isMirror(index) ? undefined : games.shift()),
    );
  }

  /** Writes the models of those of `players` that were adapted, and gives their paths; nothing if the run has no folder. */
  save(players: readonly Player[], training: Training): Map<Player, string> | undefined {
    const paths = new Map<Player, string>();
    for (const [index, { player: adapted, refit }] of this.lessons.flatMap((lesson) => lesson.adapted).entries()) {
      if (refit || !players.includes(adapted)) continue;
      const path = training.keep(`adapted-${index + 1}.json`, modelOf(adapted, this.bundles)!);
      if (path === undefined) return undefined;
      paths.set(adapted, path);
    }
    return paths;
  }

  private effortOf(kind: Pupil['kind']): number {
    return this.trainings * this.lessons.filter(({ pupil }) => pupil.kind === kind).length * this.effort;
  }

  private isMirror(index: number): boolean {
    return this.lessonOf[index][this.first].every((lesson, seat) => lesson === this.lessonOf[0][this.first][seat]);
  }

  private lesson(wanted: Lesson): Lesson {
    const known = this.lessons.find(
      ({ pupil, rules }) => pupil.key === wanted.pupil.key && isSameGame(rules, wanted.rules),
    );
    if (!known) this.lessons.push(wanted);
    return known ?? wanted;
  }
}

function duelOf(entrant: string, kind: Duel['kind'], rules: Rules, games?: Games): Duel {
  const even = 1 / sideCount(rules);
  return {
    entrant,
    kind,
    isMirror: !games,
    winRate: (alpha) => (games ? winRate(games, alpha) : { value: even, low: even, high: even }),
  };
}
