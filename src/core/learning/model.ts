import { decodeBase64 } from '../kernel/instances.js';
import type { Round } from '../engine/round.js';
import type { Rules } from '../rules/rules.js';
import { imageOf } from '../network/image.js';
import { kernelScorer, plainScorer, scoreChoice, type Scorer } from './scorer.js';
import { pack, shapeFor, unitAt, unpack, type Shape } from '../network/weights.js';

/** Bytes are turned to text this many at a time, which is well within any engine's limit on arguments. */
const SLICE = 8192;

/** A trained policy, with the critic that further training starts from. It never changes. */
export class Model {
  readonly #shape: Shape;
  readonly #packed: Int8Array;
  #quick: Scorer | undefined;
  #plain: Scorer | undefined;

  constructor(
    /** The rules that it was last trained under. */
    readonly rules: Rules,
    /** How many rounds it has been trained for, in all. */
    readonly rounds: number,
    packed: Int8Array,
  ) {
    this.#shape = shapeFor(rules['max-pip']);
    this.#packed = packed;
  }

  static fromWeights(rules: Rules, rounds: number, weights: Float32Array): Model {
    return new Model(rules, rounds, pack(shapeFor(rules['max-pip']), weights));
  }

  static fromBase64(rules: Rules, rounds: number, base64: string): Model {
    return new Model(rules, rounds, new Int8Array(decodeBase64(base64).buffer));
  }

  toBase64(): string {
    const bytes = new Uint8Array(this.#packed);
    let text = '';
    for (let at = 0; at < bytes.length; at += SLICE) {
      text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + SLICE));
    }
    return btoa(text);
  }

  /** Both networks' weights, as training has them. */
  weights(): Float32Array {
    return Float32Array.from(unpack(this.#shape, this.#packed), (weight, place) => weight * unitAt(this.#shape, place));
  }

  /** Why it cannot play these rules at all, if it cannot. */
  obstacle(rules: Rules): string | undefined {
    const own = this.rules;
    if (rules['max-pip'] !== own['max-pip'])
      return `it knows the double-${own['max-pip']} set, not the double-${rules['max-pip']}`;
    return rules.players === own.players
      ? undefined
      : `it knows games of ${own.players} players, not of ${rules.players}`;
  }

  /** The policy, as the kernels read it. */
  image(): Int16Array {
    return imageOf(unpack(this.#shape, this.#packed), this.#shape.policy);
  }

  /** See `scoreChoice`. */
  score(round: Round): Int32Array {
    const scorer =
      (this.#quick ??= kernelScorer(() => this.image())) ??
      (this.#plain ??= plainScorer(unpack(this.#shape, this.#packed), this.#shape.policy));
    return scoreChoice(scorer, round);
  }
}
