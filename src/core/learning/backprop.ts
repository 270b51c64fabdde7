import { instantiate, kernelFailure } from '../kernel/instances.js';
import type { Address, Memory } from '../kernel/web-assembly.js';
import { RunError } from '../text/errors.js';
import { List, Most } from '../network/assembly/shape.js';
import { TRAIN_BASE64 } from './train-bytes.js';
import { WEIGHT_LIMIT, type Layers, type Shape } from '../network/weights.js';

type Region = 'WEIGHTS' | 'GRADIENT' | 'INCOMING' | 'MEANS' | 'SQUARES' | 'LISTS' | 'OUTPUTS';

/** What assembly/train.ts exports. */
interface TrainExports extends Record<Region, Address> {
  readonly memory: Memory;
  useNetwork(critic: boolean, start: number, features: number): void;
  forward(shared: number, moves: number): void;
  backward(shared: number, moves: number): void;
  addIncoming(count: number): void;
  climb(count: number, scale: number, rate: number, floor: number, decay: number, limit: number): void;
}

/** One step of Adam. */
export interface Climb {
  /** Turns the gradient's sums into means. */
  readonly scale: number;
  readonly rate: number;
  /** Slopes much smaller than this move a weight little. */
  readonly floor: number;
  readonly decay: number;
}

/** The host of one instance of the training kernel. */
export class Backprop {
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  /** Adam's running means, of the gradient and of its square. */
  readonly means: Float32Array;
  readonly squares: Float32Array;
  readonly lists: Uint16Array;
  /** By list: a move's score after `forward`, and before `backward` the slope of the aim by that score. */
  readonly outputs: Float32Array;
  private readonly incoming: Float32Array;
  private readonly exports: TrainExports;

  constructor(readonly shape: Shape) {
    const exports = instantiate<TrainExports>(TRAIN_BASE64);
    if (!exports) throw new RunError(`Training needs the kernel, and ${kernelFailure()}. Train on another machine.`);
    const { buffer } = exports.memory;
    const floats = (region: Region, length = shape.length): Float32Array =>
      new Float32Array(buffer, exports[region].value, length);
    this.exports = exports;
    this.weights = floats('WEIGHTS');
    this.gradient = floats('GRADIENT');
    this.incoming = floats('INCOMING');
    this.means = floats('MEANS');
    this.squares = floats('SQUARES');
    this.outputs = floats('OUTPUTS', Most.RoundLists);
    this.lists = new Uint16Array(buffer, exports.LISTS.value, Most.RoundLists * List.Length);
  }

  /** Scores the `moves` lists that follow list number `shared`. */
  forward(network: Layers, shared: number, moves: number): void {
    this.use(network);
    this.exports.forward(shared, moves);
  }

  /** Adds to the gradient, for lists that have been through `forward` with these weights. */
  backward(network: Layers, shared: number, moves: number): void {
    this.use(network);
    this.exports.backward(shared, moves);
  }

  addToGradient(other: Float32Array): void {
    this.incoming.set(other);
    this.exports.addIncoming(this.shape.length);
  }

  climb({ scale, rate, floor, decay }: Climb): void {
    this.exports.climb(this.shape.length, scale, rate, floor, decay, WEIGHT_LIMIT);
  }

  private use(network: Layers): void {
    this.exports.useNetwork(network === this.shape.critic, network.first, network.features);
  }
}
