// variants --adapt: the models learn each variant before they play it.
import type { Model } from '../../core/learning/model.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import type { Estimate } from '../../core/stats/intervals.js';
import { InputError } from '../../core/text/errors.js';
import type { Batch, Fixture } from '../../core/chunks/batch.js';
import type { Bundles, Entrant, Player } from '../../core/chunks/entrant.js';
import { modelOf, modelPlayer } from '../../node/entrants/models.js';
import type { Session } from '../run/session.js';
import type { Training } from '../run/training.js';
import { playFitted, type Fit, type Games } from './fits.js';
import { isSameGame } from './same-game.js';
import { winRate } from './table.js';

/** One model's training under one variant. Variants that are the same game share it. */
interface Lesson {
  /** The base's player, as JSON. */
  readonly pupil: string;
  readonly from: Model;
  readonly rules: Rules;
  /** By training. */
  readonly adapted: Player[];
}

/** Under one variant, how the model that learned it does against the one that learned the base. */
export interface Duel {
  readonly entrant: string;
  /** Whether they are one model, so that no game is needed. */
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
    private readonly rounds: number,
    private readonly trainings: number,
  ) {
    const pupils = fixtures[0].entrants.map(({ players }) =>
      players.map((player) => ({ pupil: JSON.stringify(player), from: modelOf(player, bundles) })),
    );
    this.lessonOf = fixtures.map(({ rules }) =>
      pupils.map((players) =>
        players.map(({ pupil, from }) => from && this.lesson({ pupil, from, rules, adapted: [] })),
      ),
    );
    this.first = this.lessonOf[0].findIndex((players) => players.some(Boolean));
    if (this.first >= 0) return;
    throw new InputError(
      'adapt needs an entrant that can learn: a model.json, or learned where a shipped model suits the base rules. ' +
        '"capicu learn" makes a model for any rules.',
      ['adapt'],
    );
  }

  get totalRounds(): number {
    return this.trainings * this.lessons.length * this.rounds;
  }

  /** The games in one deal set of all the duels. */
  get duelGames(): number {
    return this.fixtures.reduce((sum, { rules }, index) => sum + (this.isMirror(index) ? 0 : sideCount(rules)), 0);
  }

  /** A training's lessons have the same seed, so that its models differ by their rules and as little else as may be. */
  async train(training: Training, studySeed: string): Promise<void> {
    for (let index = 0; index < this.trainings; index++) {
      const seed = `adapt${index || ''}:${studySeed}`;
      for (const { rules, from, adapted } of this.lessons) {
        const model = await training.finish({ rules, seed, rounds: this.rounds, from });
        if (training.interrupted) return;
        adapted[index] = modelPlayer(model, this.bundles);
      }
    }
  }

  /** For each training, what seats the models that have learned a fixture. */
  get fits(): Fit[] {
    return Array.from({ length: this.trainings }, (_, training) => (fixture) => {
      const lessons = this.lessonOf[this.fixtures.findIndex(({ name }) => name === fixture.name)];
      const entrants = fixture.entrants.map((entrant, place) => ({
        ...entrant,
        players: entrant.players.map((player, seat) => lessons[place][seat]?.adapted[training] ?? player),
      }));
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
    return played.map(({ rules }, index) => duelOf(label, rules, this.isMirror(index) ? undefined : games.shift()));
  }

  /** Writes the models of those of `players` that were adapted, and gives their paths; nothing if the run has no folder. */
  save(players: readonly Player[], training: Training): Map<Player, string> | undefined {
    const paths = new Map<Player, string>();
    for (const [index, adapted] of this.lessons.flatMap((lesson) => lesson.adapted).entries()) {
      if (!players.includes(adapted)) continue;
      const path = training.keep(`adapted-${index + 1}.json`, modelOf(adapted, this.bundles)!);
      if (path === undefined) return undefined;
      paths.set(adapted, path);
    }
    return paths;
  }

  private isMirror(index: number): boolean {
    return this.lessonOf[index][this.first].every((lesson, seat) => lesson === this.lessonOf[0][this.first][seat]);
  }

  private lesson(wanted: Lesson): Lesson {
    const known = this.lessons.find(({ pupil, rules }) => pupil === wanted.pupil && isSameGame(rules, wanted.rules));
    if (!known) this.lessons.push(wanted);
    return known ?? wanted;
  }
}

function duelOf(entrant: string, rules: Rules, games?: Games): Duel {
  const even = 1 / sideCount(rules);
  return {
    entrant,
    isMirror: !games,
    winRate: (alpha) => (games ? winRate(games, alpha) : { value: even, low: even, high: even }),
  };
}
