import type { Round } from '../engine/round.js';
import { firstHalf, numberOf, secondHalf } from '../engine/tiles.js';
import { instantiate } from '../kernel/instances.js';
import type { Address } from '../kernel/web-assembly.js';
import { Most } from './assembly/shape.js';
import { keptEnd, listStakes, pointsRow, stuckClasses, type Encoder } from './encoder.js';
import { DEALINGS, readTurns } from './knowledge.js';
import { LANES_BASE64 } from './lane-bytes.js';
import { kernelScorer, type PlayExports, type Scorer } from './network.js';
import type { Layers } from './weights.js';

/** What assembly/lanes.ts exports. */
interface LaneExports
  extends PlayExports, Record<'HANDS' | 'DEALINGS' | 'NUMBERS' | 'STAKES' | 'MOVE_ROWS' | 'STUCK_CLASSES', Address> {
  scoreLanes(players: number, seat: number, moves: number): void;
}

/** A `kernelScorer` that also finds the features itself, for double-six with two ends whose count scores nothing. */
export function laneScorer(weights: Int16Array, layers: Layers): Scorer | undefined {
  const exports = instantiate<LaneExports>(LANES_BASE64);
  if (!exports) return undefined;
  const { memory, scoreLanes } = exports;
  new Uint8Array(memory.buffer, exports.STUCK_CLASSES.value).set(stuckClasses());
  const hands = new Int32Array(memory.buffer, exports.HANDS.value);
  const dealings = new Int32Array(memory.buffer, exports.DEALINGS.value);
  const numbers = new Uint8Array(memory.buffer, exports.NUMBERS.value);
  const stakes = new Uint16Array(memory.buffer, exports.STAKES.value);
  const pointsRows = new Uint16Array(memory.buffer, exports.MOVE_ROWS.value);

  const scoreRound = (round: Round, { countsScore }: Encoder): boolean => {
    const { moves, moveCount, setup } = round;
    if (moveCount > Most.Lanes || setup.maxPip !== 6 || setup.spinners > 0 || countsScore) return false;
    hands.set(round.hands);
    readTurns(round);
    for (let seat = 0; seat < setup.players; seat++) dealings[seat] = DEALINGS[seat];
    listStakes(round, stakes, 0);
    let points: number = Most.BlankRow;
    for (let lane = 0; lane < moveCount; lane++) {
      const move = moves[lane];
      numbers[lane] = secondHalf(move);
      numbers[lane + Most.Lanes] = numberOf(keptEnd(round, move));
      numbers[lane + 2 * Most.Lanes] = firstHalf(move);
      // Where no count scores, only a bonus or an exact finish can set one move's points apart.
      if (setup.scoresInPlay && (lane === 0 || setup.scoresIntricately)) points = pointsRow(round, move);
      pointsRows[lane] = points;
    }
    scoreLanes(setup.players, round.seat, moveCount);
    return true;
  };
  return { ...kernelScorer(weights, layers, exports)!, scoreRound };
}
