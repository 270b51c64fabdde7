import { handSize } from '../../../dist/src/core/engine/hands.js';
import { Lead } from '../../../src/core/engine/round.js';
import { firstHalf, isDouble, leadRank, secondHalf, tileOf } from '../../../dist/src/core/engine/tiles.js';
import { Transcript } from '../../../dist/src/core/engine/transcript.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { copyOf, hiddenTiles, otherSeats, positions } from './positions.js';

function tileOfTurn(turn) {
  return tileOf(...turn.split('@')[0].split('-').map(Number));
}

/** Whether the seat could now hold `hand`: takes the turns back one by one, trying every tile as the one drawn. */
function couldHold(round, turns, seat, hand, made = turns.length) {
  if (made === 0) {
    if (round.lead === Lead.BestTile) return hand.every((tile) => leadRank(tile) <= leadRank(round.forcedOpening));
    return round.lead === Lead.Free || !hand.some(isDouble);
  }
  const { seat: mover, turn, ends } = turns[made - 1];
  const before = (held) => couldHold(round, turns, seat, held, made - 1);
  const stuck = (held) => !held.some((tile) => ends.includes(firstHalf(tile)) || ends.includes(secondHalf(tile)));
  if (mover !== seat) return before(hand);
  if (turn === 'pass') return stuck(hand) && before(hand);
  if (turn !== 'draw') return before([...hand, tileOfTurn(turn)]);
  return hand.some((drawn) => {
    const held = hand.filter((tile) => tile !== drawn);
    if (ends.length === 0 && isDouble(drawn) !== (turns[made].turn !== 'draw')) return false;
    return stuck(held) && before(held);
  });
}

function* subsets(tiles, size, from = 0) {
  if (size === 0) return yield [];
  for (let at = from; at + size <= tiles.length; at++) {
    for (const rest of subsets(tiles, size - 1, at + 1)) yield [tiles[at], ...rest];
  }
}

/** How many ways there are to share out the hidden tiles, possible or not. */
export function sharings(round) {
  let left = hiddenTiles(round).length;
  let ways = 1;
  for (const seat of otherSeats(round)) {
    for (let taken = 1; taken <= handSize(round.hands, seat); taken++) ways = (ways * left--) / taken;
  }
  return ways;
}

/** Every possible list of the other seats' hands, each from its highest tile down. */
export function possibleHands(round) {
  const turns = new Transcript(round).turns();
  const share = ([seat, ...later], tiles) => {
    if (seat === undefined) return [[]];
    const hands = [...subsets(tiles, handSize(round.hands, seat))];
    return hands
      .filter((hand) => couldHold(round, turns, seat, hand))
      .flatMap((hand) => {
        const left = tiles.filter((tile) => !hand.includes(tile));
        return share(later, left).map((rest) => [hand, ...rest]);
      });
  };
  const hidden = hiddenTiles(round).sort((a, b) => b - a);
  return share(otherSeats(round), hidden);
}

/** The first position of each round that is small enough to list, and in which the turns rule something out. */
export function smallPositions(changes, wanted, suits = () => true) {
  const found = [];
  for (let seed = 0; found.length < wanted; seed++) {
    for (const round of positions(resolveRules(changes), seed)) {
      if (sharings(round) > 2000 || !suits(round)) continue;
      const possible = possibleHands(round);
      if (possible.length < 6 || possible.length > 150 || possible.length === sharings(round)) continue;
      found.push({ round: copyOf(round), possible });
      break;
    }
  }
  return found;
}
