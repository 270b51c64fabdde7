import { Dealer } from '../../../dist/src/core/engine/deal.js';
import { addTile, clearTiles, tilesOf } from '../../../dist/src/core/engine/hands.js';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { Round } from '../../../dist/src/core/engine/round.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { strategyByName } from '../../../dist/src/core/bots/by-name.js';
import { RecordedGame } from '../../../dist/src/core/records/recorded-game.js';
import { SeatView } from '../../../dist/src/core/strategy/view.js';
import { randomMoves } from '../../support/games.js';

const KEY = seedKey('positions');

export function streamOf(seed) {
  return new Stream().start(KEY, seed, 0, 0);
}

export function viewOf(round, random = streamOf(0)) {
  return new SeatView(round, Array(round.setup.players).fill(random), strategyByName);
}

export function copyOf(round) {
  const copy = new Round(round.setup);
  copy.copyFrom(round);
  return copy;
}

/** The round, at each turn of random play on which a seat can lay a tile. */
export function* positions(rules, seed, rounds = 1) {
  const game = new RecordedGame(new Setup(rules));
  const dealer = new Dealer(game.setup, KEY);
  for (const move of randomMoves(game, (round) => dealer.deal(seed, round), streamOf(seed), rounds)) {
    if (move !== undefined) yield game.round;
  }
}

export function otherSeats(round) {
  return [...Array(round.setup.players).keys()].filter((seat) => seat !== round.seat);
}

export function hiddenTiles(round) {
  return [...otherSeats(round), round.setup.players].flatMap((seat) => tilesOf(round.hands, seat));
}

export function boneyardOf(round) {
  return [...round.order.subarray(round.order.length - round.boneyardSize)];
}

/** A copy with the hidden tiles dealt anew, with no regard for what the passes have shown. */
export function withHiddenShuffled(round, random) {
  const copy = copyOf(round);
  const hidden = hiddenTiles(round);
  for (const seat of [...otherSeats(round), round.setup.players]) {
    const tiles = tilesOf(round.hands, seat).map(() => hidden.splice(random.int(hidden.length), 1)[0]);
    clearTiles(copy.hands, seat);
    for (const tile of tiles) addTile(copy.hands, seat, tile);
    if (seat === round.setup.players) copy.order.fill(0).set(tiles, copy.order.length - tiles.length);
  }
  return copy;
}
