import { bundlesFor, type Bundles } from '../../core/chunks/entrant.js';
import { playersIn, type Batch, type ChunkResult, type Executor } from '../../core/chunks/batch.js';
import type { Standing } from '../../node/store/checkpoint-file.js';
import type { Checkpoints } from '../../node/store/checkpoints.js';
import { ChangedBot, FirstSets } from '../resume/first-sets.js';
import type { Chunker } from './chunker.js';
import { FaultError } from '../../node/chunks/commands.js';
import { EngineLog } from './engine-log.js';
import { legsOf, type Leg } from './legs.js';
import { gamesPerSet } from '../../core/chunks/seating.js';
import { isReady, nextMark, sampleOf, signatureOf } from '../../node/chunks/signature.js';
import { Tally } from '../../core/chunks/tally.js';
import { unlessAborted } from './unless-aborted.js';

/** Chunks sent ahead for each slot, so that none idles while an earlier chunk is awaited. */
const CHUNKS_AHEAD = 3;

export interface SessionParts {
  readonly executor: Executor;
  readonly chunker: Chunker;
  readonly bundles: Bundles;
  readonly moveTimeout: number;
  readonly checkpoints?: Checkpoints;
  readonly signal?: AbortSignal;
  readonly onWarning?: (text: string) => void;
  readonly onGames: () => void;
}

/** Ends play early, by looking at a batch's tallies at fixed counts of deal sets and at its end. */
export interface StoppingRule<State = unknown> {
  /** All that the rule remembers, as plain JSON. Putting a saved one back restores the rule. */
  state: State;
  /** The first count beyond `sets` at which to look. It depends on `sets` alone. */
  nextLook(sets: number): number;
  /** Takes a look, and says whether to stop. */
  look(tallies: readonly Tally[]): boolean;
}

interface Sent {
  readonly index: number;
  readonly leg: Leg;
  readonly sets: number;
  /** Whether the chunk ends at one of the rule's scheduled looks. */
  readonly endsAtLook: boolean;
  readonly result: Promise<ChunkResult>;
}

function gamesIn(tallies: readonly Tally[]): number {
  return tallies.reduce((sum, { fixture, sets }) => sum + sets * gamesPerSet(fixture), 0);
}

function isScheduled(rule: StoppingRule, sets: number): boolean {
  return rule.nextLook(sets - 1) === sets;
}

/**
 * Plays a study's batches. Chunks are committed strictly in order, so nothing depends on how they were played.
 * A resumed study runs again from its start, and is given the saved tallies of what it had already played.
 */
export class Session {
  games = 0;
  /** Those of the games that came from a checkpoint. */
  resumedGames = 0;
  /** Whether the signal cut some batch short. */
  interrupted = false;
  readonly engines: EngineLog;
  private readonly firstSets = new FirstSets();
  private readonly warned = new Set<string>();
  /** What each fixture's games have cost, until it has a signature. */
  private readonly costs = new WeakMap<Tally, number>();

  constructor(private readonly parts: SessionParts) {
    this.engines = new EngineLog(parts.onWarning);
  }

  /**
   * By batch and fixture, the tally of all its deal sets, or of those before an interruption or the rule's stop.
   * Chunks are sent ahead past a look, and those beyond a stop are dropped with their logs and faults.
   */
  async play(batches: readonly Batch[], rule?: StoppingRule): Promise<Tally[][]> {
    const standings = batches.map((batch) => this.restore(batch, rule));
    const tallies = standings.map((standing) => [...standing.tallies]);
    if (standings.some(({ look }) => look?.stopped)) return tallies;
    const unsent = this.send(
      batches.map((batch, index) => legsOf(batch, tallies[index])),
      rule,
    );
    const sent: Sent[] = [];
    for (;;) {
      while (sent.length < CHUNKS_AHEAD * this.parts.executor.slots && !this.parts.signal?.aborted) {
        const next = unsent.next();
        if (next.done) break;
        sent.push(next.value);
      }
      const oldest = sent.shift();
      const result = oldest && (await unlessAborted(oldest.result, this.parts.signal));
      if (!oldest || !result) break;
      const standing = standings[oldest.index];
      this.commit(oldest.leg, oldest.sets, result, standing);
      if (!rule || !oldest.endsAtLook) continue;
      const stopped = rule.look(standing.tallies);
      standing.look = { state: structuredClone(rule.state), stopped };
      if (stopped) return tallies;
    }
    if (this.games === 0) this.parts.signal?.throwIfAborted();
    this.interrupted ||= batches.some((batch, index) => tallies[index].some(({ sets }) => sets < batch.sets));
    // A look that only the end of play calls for is never saved, since a longer run would not take it.
    if (rule && !this.interrupted && !isScheduled(rule, batches.at(-1)!.sets)) rule.look(tallies.at(-1)!);
    return tallies;
  }

  /** Counts play that went on outside any batch, in games' worth. */
  count(games: number, isResumed: boolean): void {
    this.games += games;
    if (isResumed) this.resumedGames += games;
    this.parts.onGames();
  }

  /** Throws if one of users' bots has changed since it began to play. The signal leaves that unknown. */
  async checkBots(): Promise<void> {
    const { signal, onWarning } = this.parts;
    try {
      await this.firstSets.check(this.parts, (text) => onWarning?.(text));
    } catch (error) {
      if (!signal?.aborted || error instanceof ChangedBot) throw error;
      this.interrupted = true;
    }
  }

  private restore(batch: Batch, rule?: StoppingRule): Standing<Tally> {
    const standing: Standing<Tally> = { tallies: batch.fixtures.map((fixture) => new Tally(fixture)) };
    if (batch.sets > 0) this.parts.checkpoints?.restore(standing);
    if (rule && standing.look) rule.state = structuredClone(standing.look.state);
    const games = gamesIn(standing.tallies);
    this.games += games;
    this.resumedGames += games;
    return standing;
  }

  private *send(legs: readonly Leg[][], rule?: StoppingRule): Generator<Sent> {
    const { executor, chunker, moveTimeout } = this.parts;
    for (const { index, leg } of legs.flatMap((own, index) => own.map((leg) => ({ index, leg })))) {
      const { batch, played } = leg;
      const bundles = bundlesFor(playersIn(batch), this.parts.bundles);
      for (let done = played; done < batch.sets;) {
        const look = rule?.nextLook(done) ?? Infinity;
        const mark = this.parts.checkpoints ? nextMark(done) : Infinity;
        const sets = Math.min(chunker.size(batch), look - done, mark - done, batch.sets - done);
        const result = executor.play({ batch, from: batch.firstSet + done, sets, bundles, moveTimeout });
        result.catch(() => {}); // its failure is met in its turn, or not at all if the run ends first
        yield { index, leg, sets, endsAtLook: done + sets === look, result };
        done += sets;
      }
    }
  }

  private commit({ batch, tallies }: Leg, sets: number, result: ChunkResult, standing: Standing<Tally>): void {
    if (result.fault) throw new FaultError(batch, result.fault, this.parts.moveTimeout);
    if (result.engines) this.engines.add(result.engines);
    if (result.thinking) this.engines.addThinking(result.thinking);
    for (const warning of result.warnings ?? []) {
      if (!this.warned.has(warning)) this.parts.onWarning?.(warning);
      this.warned.add(warning);
    }
    this.parts.chunker.learn(batch, sets, result);
    this.parts.checkpoints?.record(standing, result.logs);
    this.firstSets.add(batch, tallies, sets, result);
    const before = gamesIn(tallies);
    tallies.forEach((tally, fixture) => tally.add(result.tallies[fixture]));
    this.games += gamesIn(tallies) - before;
    if (this.parts.checkpoints) this.sign(standing, tallies, result.seconds / tallies.length);
    this.parts.onGames();
  }

  /** Until a fixture has a signature, its whole tally is small enough to serve as one. */
  private sign(standing: Standing<Tally>, played: readonly Tally[], seconds: number): void {
    standing.tallies.forEach((tally, place) => {
      if (standing.signatures?.[place] || !played.includes(tally)) return;
      const cost = (this.costs.get(tally) ?? 0) + seconds;
      this.costs.set(tally, cost);
      if (isReady(sampleOf(tally, cost))) (standing.signatures ??= [])[place] = signatureOf(tally);
    });
  }
}
