import { Stream } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Move } from '../engine/tiles.js';
import { Transcript } from '../engine/transcript.js';
import { wholeSum } from '../playbook/feature-terms.js';
import type { Term } from '../playbook/line.js';
import { Scorer } from '../playbook/scorer.js';
import { Sight } from '../playbook/sight.js';
import type { Weighing } from '../playbook/weighing.js';
import { addSums, type Sums } from '../stats/intervals.js';
import { isClearer, statePosition, type Example } from './example.js';

/** What a sample shows of one line. Both sums are over the entrant's choices. */
export interface Seen {
  /** Those in which the line gave some move a score. */
  applies: Sums;
  changes: Sums;
  example?: Example;
}

/** A score, as a list of those terms that count in it. */
type Weights = readonly { readonly term: number; readonly weight: number }[];

function withSet(sums: Sums, count: number, choices: number): Sums {
  const [x, y] = [BigInt(count), BigInt(choices)];
  return addSums(sums, { sets: 1n, x, y, xx: x * x, xy: x * y, yy: y * y });
}

/** The places of the highest scores. */
function bestOf(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  return scores.flatMap((score, place) => (score === top ? place : []));
}

/** As `view.best` breaks a tie. */
function pick(best: readonly number[], random: Stream): number {
  return best[best.length > 1 ? random.int(best.length) : 0];
}

/** Chooses as a bot does that goes by `whole`, and counts where each of `lacking` would have chosen otherwise. */
export class ChoiceWatcher {
  readonly seen: Seen[];
  private readonly sight: Sight;
  private readonly scorer: Scorer;
  private readonly terms: number;
  private readonly weights: Weights;
  /** By line, what the score loses without it. */
  private readonly losses: Weights[];
  /** By move and term. */
  private values = new Int32Array();
  /** Of the deal set in play. */
  private choices = 0;
  private readonly counts: { applies: number; changes: number }[];
  private readonly luck = new Stream();
  private readonly spare = new Stream();

  constructor(
    private readonly round: Round,
    whole: Weighing,
    lacking: readonly Weighing[],
  ) {
    const sums = [whole, ...lacking].map(wholeSum);
    const terms = new Map<string, Term>(sums.flatMap(({ shape }) => shape.terms.map((term) => [term.text, term])));
    const places = new Map([...terms.keys()].map((text, place) => [text, place]));
    const [own, ...others] = sums.map(({ shape, weights }) => {
      const byTerm = new Array<number>(terms.size).fill(0);
      shape.terms.forEach(({ text }, at) => (byTerm[places.get(text)!] += weights[at]));
      return byTerm;
    });
    const listed = (byTerm: number[]): Weights => byTerm.flatMap((weight, term) => (weight ? { term, weight } : []));
    this.weights = listed(own);
    this.losses = others.map((other) => listed(own.map((weight, term) => weight - other[term])));
    this.terms = terms.size;
    this.scorer = new Scorer([...terms.values()], round.setup);
    this.sight = new Sight(round);
    const none = { sets: 0n, x: 0n, y: 0n, xx: 0n, xy: 0n, yy: 0n };
    this.seen = lacking.map(() => ({ applies: none, changes: none }));
    this.counts = lacking.map(() => ({ applies: 0, changes: 0 }));
  }

  /** Ties fall by the same random number with a line and without it. */
  choose(random: Stream): Move {
    const moves = Array.from(this.round.moves.subarray(0, this.round.moveCount));
    this.describe(moves);
    const scores = moves.map((_, place) => this.score(place, this.weights));
    const best = bestOf(scores);
    this.luck.copyFrom(random);
    const chosen = pick(best, random);
    this.choices++;
    for (const [line, loss] of this.losses.entries()) {
      const without = scores.map((score, place) => score - this.score(place, loss));
      if (without.every((score, place) => score === scores[place])) continue;
      this.counts[line].applies++;
      const otherBest = bestOf(without);
      if (pick(otherBest, this.spare.copyFrom(this.luck)) === chosen) continue;
      this.counts[line].changes++;
      this.offer(this.seen[line], { with: best, without: otherBest });
    }
    return moves[chosen];
  }

  endSet(): void {
    for (const [line, seen] of this.seen.entries()) {
      seen.applies = withSet(seen.applies, this.counts[line].applies, this.choices);
      seen.changes = withSet(seen.changes, this.counts[line].changes, this.choices);
      this.counts[line] = { applies: 0, changes: 0 };
    }
    this.choices = 0;
  }

  private describe(moves: readonly Move[]): void {
    const { sight, terms } = this;
    if (this.values.length < moves.length * terms) this.values = new Int32Array(moves.length * terms);
    sight.look();
    moves.forEach((move, place) => this.scorer.describe(sight, move, this.values, place * terms, 1));
  }

  private score(place: number, weights: Weights): number {
    let score = 0;
    for (const { term, weight } of weights) score += weight * this.values[place * this.terms + term];
    return score;
  }

  private offer(seen: Seen, best: Record<'with' | 'without', number[]>): void {
    const { round } = this;
    const position = isClearer(best, seen.example) && statePosition(round);
    if (!position) return;
    const transcript = new Transcript(round);
    const spell = (place: number): string => transcript.notation(round.moves[place]);
    seen.example = { position, with: best.with.map(spell), without: best.without.map(spell) };
  }
}
