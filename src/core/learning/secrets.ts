// What the critic is told of the hidden tiles. Only training reads this file: no bot does.
import { countBits, handPips, rowOf } from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import { firstHalf, numberOf, secondHalf, type Move } from '../engine/tiles.js';
import { List } from '../network/assembly/shape.js';
import { pointClass } from '../network/classes.js';
import { keptEnd, type Encoder } from '../network/encoder.js';
import { NEIGHBOURS, Secret, visibleRows } from '../network/feature-table.js';
import { atMost, SEATS } from '../network/knowledge.js';

/** Adds the critic's features to the lists that `encoder` has just written. */
export class Secrets {
  private at = 0;
  private first = 0;
  private readonly nextRows = new Int32Array(16);

  constructor(
    private readonly encoder: Encoder,
    private readonly lists: Uint16Array,
  ) {}

  write(round: Round, shared: number): void {
    const { lists } = this;
    this.first = visibleRows(round.setup.maxPip);
    for (let index = -1; index < round.moveCount; index++) {
      const list = (shared + 1 + index) * List.Length;
      this.at = list + List.Features + lists[list + List.Visible];
      if (index < 0) this.listHands(round);
      else this.listMove(round, round.moves[index]);
      lists[list + List.All] = this.at - list - List.Features;
    }
  }

  private add(secret: number): void {
    this.lists[this.at++] = this.first + secret;
  }

  private listHands({ hands, setup, seat: mover }: Round): void {
    const { maxPip, sideMask } = setup;
    let lead = -handPips(hands, mover);
    for (let neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
      const seat = SEATS[neighbour];
      if (seat < 0) continue;
      let numbers = 0;
      let doubles = 0;
      for (let number = 0; number <= maxPip; number++) {
        numbers |= rowOf(hands, seat, number);
        doubles += (rowOf(hands, seat, number) >> number) & 1;
        if (neighbour === 0) this.nextRows[number] = rowOf(hands, seat, number);
      }
      lead += ((seat ^ mover) & sideMask) === 0 ? -handPips(hands, seat) : handPips(hands, seat);
      this.add(Secret.Pips + neighbour * 16 + atMost(15, ((2 * handPips(hands, seat)) / maxPip) | 0));
      this.add(Secret.Spread + neighbour * 24 + atMost(7, countBits(numbers)) * 3 + atMost(2, doubles));
    }
    this.add(Secret.PipLead + Math.max(0, atMost(15, 8 + Math.floor((1.5 * lead) / maxPip))));
  }

  private listMove(round: Round, move: Move): void {
    const { hands } = round;
    const opened = secondHalf(move);
    const kept = numberOf(keptEnd(round, move));
    for (let neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
      const seat = SEATS[neighbour];
      if (seat < 0) continue;
      const ends = holding(rowOf(hands, seat, opened), opened) * 8 + holding(rowOf(hands, seat, kept), kept);
      this.add(Secret.Ends + neighbour * 64 + ends);
      this.add(Secret.Covered + neighbour * 4 + atMost(3, countBits(rowOf(hands, seat, firstHalf(move)))));
    }
    if (!round.setup.scoresInPlay) return;
    this.add(Secret.Reply + pointClass(this.encoder.replies(round, move, this.nextRows, -1) & 255));
  }
}

/** From 0 to 7: how many of a number's tiles a row has, and whether its double is one. */
function holding(row: number, number: number): number {
  return atMost(3, countBits(row)) + 4 * ((row >> number) & 1);
}
