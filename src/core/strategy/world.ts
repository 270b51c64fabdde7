import { tilesOf } from '../engine/hands.js';
import { playOut } from '../engine/play-out.js';
import type { Random } from '../engine/random.js';
import { Round } from '../engine/round.js';
import { firstHalf, secondHalf } from '../engine/tiles.js';
import { positionKey } from '../search/position-key.js';
import { solve } from '../search/solver.js';
import { checkIndex, checkRandom, checkWork, notAMove } from './checks.js';
import { policyBots, policyChooser, strategyOf, type Registry } from './policy.js';
import type { Move, Strategy, Tile, View, World } from './types.js';

/** In tiles laid. */
const USUAL_WORK = 5_000_000;

/** What a world needs from the view that it came from. */
interface Origin {
  /** Breaks ties in the world's own view. */
  readonly random: Random;
  readonly registry: Registry;
  viewOf(round: Round, random: Random): View;
}

export function halvesOf(tile: number): Tile {
  return [firstHalf(tile), secondHalf(tile)];
}

/** A round with guessed tiles, which a strategy may play on by the rules. */
export class SampledWorld implements World {
  readonly #round: Round;
  readonly #origin: Origin;
  readonly view: View;

  constructor(round: Round, origin: Origin) {
    this.#round = round;
    this.#origin = origin;
    this.view = origin.viewOf(round, origin.random);
  }

  get over(): boolean {
    return this.#round.over;
  }

  get key(): string {
    return positionKey(this.#round);
  }

  hand(seat: number): Tile[] {
    const { hands, setup } = this.#round;
    return tilesOf(hands, checkIndex(seat, setup.players, 'world.hand needs a seat')).map(halvesOf);
  }

  play(move: Move): void {
    if (!this.#unfinished('world.play').isLegal(move)) throw notAMove(move, 'world.play');
    this.#round.play(move);
  }

  playOut(policy: Strategy | string, random: Random): void {
    checkRandom(random, 'world.playOut');
    const round = this.#round;
    const { registry, viewOf } = this.#origin;
    const strategy = strategyOf(policy, round.setup.rules, registry);
    const bots = policyBots(strategy, round.setup.rules, registry);
    playOut(round, policyChooser(strategy, bots, viewOf(round, random), random));
  }

  solve(limit = USUAL_WORK): number[] | null {
    const work = checkWork(limit, 'world.solve');
    return solve(this.#unfinished('world.solve'), work);
  }

  clone(): World {
    const round = new Round(this.#round.setup);
    round.copyFrom(this.#round);
    return new SampledWorld(round, this.#origin);
  }

  copyFrom(other: World): void {
    if (!(other instanceof SampledWorld) || other.#round.setup !== this.#round.setup) {
      throw new TypeError('world.copyFrom needs another world of the same game, as view.sample(random) gives.');
    }
    this.#round.copyFrom(other.#round);
  }

  points(side: number): number {
    const { outcome, setup } = this.#round;
    return outcome.points(checkIndex(side, setup.sides, 'world.points needs a side'));
  }

  #unfinished(caller: string): Round {
    if (this.over) throw new Error(`${caller} needs a seat to move, and this round is over. Check world.over first.`);
    return this.#round;
  }
}
