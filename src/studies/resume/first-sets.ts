// A file that a bot reads may be edited while it plays. So as a run ends, its bots play its first sets once more.
import { RunError } from '../../core/text/errors.js';
import type { Batch, ChunkResult, Fixture } from '../../core/chunks/batch.js';
import { alone, erraticWarning, Rehearsal, type Stage } from '../../node/chunks/rehearsal.js';
import { isEnough, sampleOf, signatureOf, type Signature } from '../../node/chunks/signature.js';
import { Tally } from '../../core/chunks/tally.js';
import { listed } from '../../output/figures.js';
import { erraticIn, hasCode } from './same-play.js';

/** Less play than this is over before anyone could edit a file. */
const FEWEST_SECONDS = 2;
/** Of the time spent playing. */
const SHARE = 0.03;
/** A search brings new players with each batch. */
const MOST_FIXTURES = 32;

/** The run's games may be those of two versions of a bot. */
export class ChangedBot extends RunError {}

/** What this process played of one fixture. */
class Opening {
  /** Of ever more sets, since how many can be afforded is known only at the end. */
  private readonly signatures: Signature[] = [];
  private readonly tally: Tally;
  private isFull = false;
  private sets = 0;
  private seconds = 0;

  constructor(readonly batch: Batch) {
    this.tally = new Tally(batch.fixtures[0]);
  }

  get secondsPerSet(): number {
    return this.seconds / this.sets;
  }

  add(totals: ChunkResult['tallies'][number], sets: number, seconds: number): void {
    this.sets += sets;
    this.seconds += seconds;
    if (this.isFull) return;
    this.tally.add(totals);
    this.signatures.push(signatureOf(this.tally));
    this.isFull = isEnough(sampleOf(this.tally, this.seconds));
  }

  longestWithin(seconds: number): Signature | undefined {
    return this.signatures.findLast(({ sets }) => sets * this.secondsPerSet <= seconds);
  }
}

function changed({ entrants }: Fixture): ChangedBot {
  const labels = entrants.filter(hasCode).map(({ label }) => label);
  return new ChangedBot(
    `${labels.length > 1 ? `One of ${listed(labels)}` : labels[0]} changed during the run, and now plays its first games ` +
      'differently. The games since this command began may mix two versions, so they do not count. ' +
      'Leave a bot and all that it reads alone while it plays, and run it again.',
  );
}

/** The first sets that each of users' bots has played since the run began or was resumed. */
export class FirstSets {
  private readonly openings = new Map<Tally, Opening>();
  private readonly players = new Set<string>();
  private readonly met = new WeakSet<Tally>();
  private seconds = 0;

  /** Takes a chunk that has yet to be added to the batch's `tallies`. */
  add(batch: Batch, tallies: readonly Tally[], sets: number, result: ChunkResult): void {
    this.seconds += result.seconds;
    tallies.forEach((tally, place) => {
      if (!this.met.has(tally)) this.meet(batch, tally);
      this.openings.get(tally)?.add(result.tallies[place], sets, result.seconds / tallies.length);
    });
  }

  /** Throws if a bot that repeats its own moves no longer plays as it did. */
  async check(stage: Stage, warn: (text: string) => void): Promise<void> {
    if (this.seconds < FEWEST_SECONDS) return;
    const erratic = new Set<string>();
    let spare = this.seconds * SHARE;
    for (const [place, opening] of [...this.openings.values()].entries()) {
      const { batch } = opening;
      const [fixture] = batch.fixtures;
      const signature = opening.longestWithin(spare / (this.openings.size - place));
      if (!signature || fixture.entrants.some(({ label }) => erratic.has(label))) continue;
      spare -= signature.sets * opening.secondsPerSet;
      if ((await new Rehearsal(batch, stage).playTo(signature.sets)) === signature.digest) continue;
      const found = await erraticIn(batch, signature, stage);
      if (found.length === 0) throw changed(fixture);
      for (const { label } of found) {
        erratic.add(label);
        warn(erraticWarning(label, 'as the run began with'));
      }
    }
  }

  private meet(batch: Batch, tally: Tally): void {
    const { players, openings } = this;
    this.met.add(tally);
    if (openings.size === MOST_FIXTURES) return;
    const known = players.size;
    for (const entrant of tally.fixture.entrants.filter(hasCode)) players.add(JSON.stringify(entrant.players));
    if (players.size === known) return;
    openings.set(tally, new Opening({ ...alone(batch, tally.fixture), firstSet: batch.firstSet + tally.sets }));
  }
}
