import { Piscina } from 'piscina';
import { SHARDS, type Trainer } from '../../core/learning/trainer.js';
import type { Rules } from '../../core/rules/rules.js';
import { messageOf, RunError } from '../../core/text/errors.js';
import type { ShardTask } from './play-shard.js';
import { builtFile } from '../files/installation.js';

function sharedFloats(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(length * Float32Array.BYTES_PER_ELEMENT));
}

/** Plays a trainer's shards on this machine's threads, of which it can use one for each shard. */
export class TrainingPool {
  private readonly threads: Piscina<ShardTask, void>;
  private weights = sharedFloats(0);
  private gradients: Float32Array[] = [];

  constructor(workers: number) {
    const threads = Math.min(workers, SHARDS);
    this.threads = new Piscina({
      filename: builtFile('src/node/training/thread.js'),
      minThreads: threads,
      maxThreads: threads,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
      execArgv: [],
    });
    // A thread that dies in a shard fails that shard.
    this.threads.on('error', () => {});
  }

  async step(trainer: Trainer, rules: Rules): Promise<void> {
    const { length } = trainer.weights;
    if (this.weights.length !== length) {
      this.weights = sharedFloats(length);
      this.gradients = Array.from({ length: SHARDS }, () => sharedFloats(length));
    }
    const { weights, gradients } = this;
    weights.set(trainer.weights);
    const shards = trainer.shards();
    const task = { rules: JSON.stringify(rules), weights };
    try {
      await Promise.all(shards.map((shard, index) => this.threads.run({ ...task, shard, gradient: gradients[index] })));
    } catch (error) {
      throw new RunError(`Training stopped: ${messageOf(error)}`);
    }
    trainer.step(gradients.slice(0, shards.length));
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
