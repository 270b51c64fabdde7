// What a training thread runs. The build joins it and its imports into thread.js.
import { Setup } from '../../core/engine/setup.js';
import { SelfPlay, type Shard } from '../../core/learning/self-play.js';
import type { Rules } from '../../core/rules/rules.js';

/** The arrays lie in shared memory, so neither is copied between threads. */
export interface ShardTask {
  /** As JSON, which is cheap to send and to compare. */
  readonly rules: string;
  readonly shard: Shard;
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
}

let last: { rules: string; selfPlay: SelfPlay } | undefined;

export default function playShard({ rules, shard, weights, gradient }: ShardTask): void {
  if (last?.rules !== rules) last = { rules, selfPlay: new SelfPlay(new Setup(JSON.parse(rules) as Rules)) };
  last.selfPlay.play(shard, weights);
  gradient.set(last.selfPlay.backprop.gradient);
}
