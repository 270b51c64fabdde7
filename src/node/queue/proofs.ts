// A worker's copy of a bot may read other files or variables than the run's, so it must first show that it plays alike.
import type { Batch, Chunk, Fixture } from '../../core/chunks/batch.js';
import { FaultError } from '../chunks/commands.js';
import { alone, erraticWarning, Rehearsal, repeats, type Stage } from '../chunks/rehearsal.js';
import { signatureOf, type Signature } from '../chunks/signature.js';
import { needsCode, sourcesOf, type Entrant } from '../../core/chunks/entrant.js';
import { ThreadPool } from '../threads/pool.js';

/** How an entrant played against itself on the run's own machine. */
export interface Proof extends Signature {
  readonly batch: Batch;
}

/** A run's side. It plays each bot once, whatever parameters a search then gives it. */
export class ProofMaker {
  private readonly made = new Map<string, Promise<Proof | undefined>>();
  private readonly pools = new Set<ThreadPool>();
  private previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly warn: (text: string) => void,
    private readonly closing: AbortSignal,
  ) {}

  async proofsFor(chunk: Chunk): Promise<Proof[]> {
    const proofs = chunk.batch.fixtures.flatMap((fixture) =>
      fixture.entrants
        .filter(({ players }) => players.some(needsCode))
        .map((each) => this.proofOf(each, fixture, chunk)),
    );
    return (await Promise.all(new Set(proofs))).filter((proof) => proof !== undefined);
  }

  async close(): Promise<void> {
    await Promise.all([...this.pools].map((pool) => pool.close()));
  }

  private proofOf(entrant: Entrant, { rules }: Fixture, chunk: Chunk): Promise<Proof | undefined> {
    const key = JSON.stringify(
      entrant.players.flatMap(sourcesOf).filter((source) => !('model' in source || 'playbook' in source)),
    );
    if (!this.made.has(key)) {
      const batch = { ...alone(chunk.batch, { rules, entrants: [entrant] }), unlisted: true };
      const proof = this.previous.then(() => this.make(batch, entrant.label, chunk));
      this.previous = proof;
      this.made.set(key, proof);
    }
    return this.made.get(key)!;
  }

  private async make(batch: Batch, label: string, { bundles, moveTimeout }: Chunk): Promise<Proof | undefined> {
    this.closing.throwIfAborted();
    const stage = { executor: new ThreadPool(1), bundles, moveTimeout };
    this.pools.add(stage.executor);
    const rehearsal = new Rehearsal(batch, stage);
    // The run itself will meet a failure that matters, in its turn.
    const unlessFault = (error: unknown): undefined => {
      if (!(error instanceof FaultError)) throw error;
    };
    try {
      await rehearsal.playEnough().catch(unlessFault);
      const { sets, digest } = signatureOf(rehearsal.tally);
      const isSteady = sets > 0 ? await repeats(batch, sets, stage, digest).catch(unlessFault) : undefined;
      if (isSteady) return { batch, sets, digest };
      if (isSteady === false) this.warn(erraticWarning(label, 'on every worker'));
      else this.warn(`${label} fails on this machine, so capicu cannot check that it is the same bot on every worker.`);
      return undefined;
    } finally {
      await stage.executor.close();
      this.pools.delete(stage.executor);
    }
  }
}

/** A worker's side, for one run. */
export class ProofChecker {
  private readonly checked = new Map<string, Promise<string | undefined>>();

  /** Why this machine must not play, if it must not. */
  async objection(proofs: readonly Proof[], stage: Stage): Promise<string | undefined> {
    for (const proof of proofs) {
      const key = JSON.stringify(proof);
      if (!this.checked.has(key)) this.checked.set(key, check(proof, stage));
      const objection = await this.checked.get(key);
      if (objection) return objection;
    }
    return undefined;
  }
}

async function check({ batch, sets, digest }: Proof, stage: Stage): Promise<string | undefined> {
  const [{ label }] = batch.fixtures[0].entrants;
  try {
    if ((await new Rehearsal(batch, stage).playTo(sets)) === digest) return undefined;
    return `${label} plays differently there than on the run's machine`;
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    return `${label} fails there, and not on the run's machine (${error.message.split('\n').slice(0, -1).join(' ')})`;
  }
}
