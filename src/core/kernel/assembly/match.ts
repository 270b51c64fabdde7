// Plays a block of games a round at a time. The games that are still going queue by their line-up as seen from the
// opener, so that in every step of 16 lanes one seat moves, by one policy.
import { Sheet } from '../../rules/scoresheet';
import { readCountPoints } from './in-play';
import { input } from './lanes';
import { useStreams } from './luck';
import { Deal, dealAt, dealRound, findLeader } from './match-deals';
import { columnWords, Game, GAME_WORDS, GAMES, read, write } from './match-games';
import { LANE_GAMES, playLanes } from './match-rounds';
import { seatPlayers, takeWeighed } from './players';
import { Input, Size } from './protocol';
import { sideCount } from './rounds';

/** By game, two bits for each seat, which say who plays it. The host fills it in. */
export const LINE_UPS = memory.data(Size.MatchGames, 16);

const LIVE_GAMES = memory.data(Size.MatchGames * 4, 16);
const LIVE_SETS = memory.data((Size.MatchGames + 4) * 4, 16);
/** Added to a line-up to name the queue of its games whose opening tile is forced. */
const FORCED = 256;
/** By queue, the address of its first game, or 0. */
const QUEUES = memory.data(2 * FORCED * 4, 16);

let liveGames = 0;
let round = 0;

/** The bytes from one game's scoresheet to the next. */
export function sheetBytes(): i32 {
  return (GAME_WORDS + Sheet.Columns + sideCount() * columnWords()) * 4;
}

export function firstSheet(): usize {
  return GAMES + GAME_WORDS * 4;
}

export function beginGames(firstSet: i32, sets: i32, gamesPerSet: i32): void {
  readCountPoints();
  useStreams();
  takeWeighed();
  liveGames = sets * gamesPerSet;
  round = 0;
  memory.fill(GAMES, 0, liveGames * sheetBytes());
  for (let index = 0; index < liveGames; index++) {
    const game = firstSheet() + index * sheetBytes();
    write(game, Game.LineUp, load<u8>(LINE_UPS + index));
    write(game, Game.DealSet, firstSet + index / gamesPerSet);
    write(game, Game.Opener, -1);
    write(game, Sheet.FirstToHalfway, -1);
    write(game, Sheet.Winner, -1);
    store<usize>(LIVE_GAMES + index * 4, game);
  }
}

/** Deals once for all the games of a set, which are neighbours in the list. */
function dealLiveGames(): void {
  let sets = 0;
  let last = ~read(load<usize>(LIVE_GAMES), Game.DealSet);
  for (let index = 0; index < liveGames; index++) {
    const game = load<usize>(LIVE_GAMES + index * 4);
    const dealSet = read(game, Game.DealSet);
    sets += i32(dealSet !== last);
    last = dealSet;
    store<i32>(LIVE_SETS + (sets - 1) * 4, dealSet);
    write(game, Game.Deal, <i32>dealAt(sets - 1));
  }
  dealRound(LIVE_SETS, sets, round);
}

function queueLiveGames(): void {
  const bits = 2 * input(Input.Players);
  let led: usize = 0;
  for (let index = 0; index < liveGames; index++) {
    const game = load<usize>(LIVE_GAMES + index * 4);
    let queue = 0;
    if (read(game, Game.Opener) < 0) {
      const deal = <usize>read(game, Game.Deal);
      if (deal !== led) findLeader(deal, read(game, Game.DealSet), round);
      led = deal;
      write(game, Game.Opener, load<u8>(deal, Deal.Leader));
      queue = input(Input.LeadsByLot) ? 0 : FORCED;
    }
    const lineUp = read(game, Game.LineUp);
    queue |= (((lineUp << bits) | lineUp) >> (2 * read(game, Game.Opener))) & ((1 << bits) - 1);
    write(game, Game.Next, load<i32>(QUEUES + queue * 4));
    store<usize>(QUEUES + queue * 4, game);
  }
}

function playQueue(queue: i32): void {
  seatPlayers(queue);
  let game = load<usize>(QUEUES + queue * 4);
  store<usize>(QUEUES + queue * 4, 0);
  while (game !== 0) {
    let count = 0;
    for (; count < Size.Lanes && game !== 0; game = read(game, Game.Next)) store<usize>(LANE_GAMES + count++ * 4, game);
    for (let lane = count; lane < Size.Lanes; lane++) store<usize>(LANE_GAMES + lane * 4, load<usize>(LANE_GAMES));
    playLanes(count, round, queue >= FORCED);
  }
}

/** Plays the next round of every game that is still going, and returns how many are after it. */
export function playRound(): i32 {
  round++;
  dealLiveGames();
  queueLiveGames();
  for (let queue = 0; queue < 2 * FORCED; queue++) if (load<usize>(QUEUES + queue * 4) !== 0) playQueue(queue);
  let kept = 0;
  for (let index = 0; index < liveGames; index++) {
    const game = load<usize>(LIVE_GAMES + index * 4);
    store<usize>(LIVE_GAMES + kept * 4, game);
    kept += i32(read(game, Sheet.Winner) < 0);
  }
  return (liveGames = kept);
}
