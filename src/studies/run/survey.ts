import type { Batch } from '../../core/chunks/batch.js';
import type { Bundles } from '../../core/chunks/entrant.js';
import { Tally } from '../../core/chunks/tally.js';
import type { Standing } from '../../node/store/checkpoint-file.js';
import type { SavedPlay } from '../resume/saved-play.js';
import { Session, type SessionParts, type StoppingRule } from './session.js';

class EndOfSaved extends Error {}

/** A session that hands a study its saved tallies, notes whose they are, and ends the study at the last of them. */
class Survey extends Session {
  readonly found: SavedPlay[] = [];
  /** All that the found games were played with. A study may drop a model from its own once it has played. */
  readonly seated: Bundles = {};
  private readonly current: Bundles;

  constructor(
    parts: SessionParts,
    private readonly unclaimed: Standing[],
  ) {
    super(parts);
    this.current = parts.bundles;
  }

  override async play(batches: readonly Batch[], rule?: StoppingRule): Promise<Tally[][]> {
    Object.assign(this.seated, this.current);
    return batches.map((batch) => {
      const tallies = batch.fixtures.map((fixture) => new Tally(fixture));
      if (batch.sets === 0) return tallies;
      const standing = this.unclaimed.shift()!;
      tallies.forEach((tally, place) => {
        tally.add(standing.tallies[place] ?? []);
        this.games += tally.games;
        this.found.push({ batch, tally, standing, place });
      });
      if (rule && standing.look) rule.state = structuredClone(standing.look.state);
      if (this.unclaimed.length === 0) throw new EndOfSaved();
      return tallies;
    });
  }
}

/** A checkpoint has only totals. Going through the study as far as they reach, without playing, tells who made each. */
export async function savedPlay(
  standings: readonly Standing[],
  parts: SessionParts,
  study: (session: Session) => Promise<unknown>,
): Promise<Pick<Survey, 'found' | 'seated'>> {
  if (standings.length === 0) return { found: [], seated: {} };
  const survey = new Survey(parts, [...standings]);
  await study(survey).catch((error: unknown) => {
    if (!(error instanceof EndOfSaved)) throw error;
  });
  return survey;
}
