// Plays a block of games a round at a time. The games that are still going queue by their line-up as seen from the
// opener, so that in every step of 16 lanes one seat moves, by one policy.
import { Sheet } from '../../rules/scoresheet';
import { readCountPoints } from './in-play';
import { input } from './lanes';
import { useStreams } from './luck';
import { Deal, dealAt, dealRound, findLeader } from './match-deals';
import { columnWords, Game, GAME_WORDS, GAMES, read, write } from './match-games';
import { playLanes } from './match-rounds';
import { seatPlayers, takeWeighed } from './players';
import { Input, Size } from './protocol';
import { sideCount } from './rounds';

/** By game, two bits for each seat, which say who plays it. The host fills it in. */
export const LINE_UPS = memory.data(Size.MatchGames, 16);

const LIVE_GAMES = memory.data(Size.MatchGames * 4, 16);
const LIVE_SETS = memory.data((Size.MatchGames + 4) * 4, 16);
/** Added to a line-up to name the queue of its games whose opening tile is forced. */
const FORCED = 256;
/** By queue, the addresses of the games that wait in it, and how many do. */
const QUEUES = memory.data(2 * FORCED * Size.Lanes * 4, 16);
const QUEUE_LENGTHS = memory.data(2 * FORCED, 16);

let liveGames = 0;
let liveSets = 0;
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
  listLiveGames();
}

/** Drops the games that are over. Those of a set are neighbours in the list, and share a deal. */
function listLiveGames(): void {
  let kept = 0;
  let sets = 0;
  let last = ~read(load<usize>(LIVE_GAMES), Game.DealSet);
  for (let index = 0; index < liveGames; index++) {
    const game = load<usize>(LIVE_GAMES + index * 4);
    const dealSet = read(game, Game.DealSet);
    const isLive = i32(read(game, Sheet.Winner) < 0);
    store<usize>(LIVE_GAMES + kept * 4, game);
    store<i32>(LIVE_SETS + sets * 4, dealSet);
    kept += isLive;
    sets += isLive & i32(dealSet !== last);
    last = select(dealSet, last, isLive);
    write(game, Game.Deal, <i32>dealAt(sets - 1));
  }
  liveGames = kept;
  liveSets = sets;
}

function playQueue(queue: i32): void {
  const games = QUEUES + queue * Size.Lanes * 4;
  const count = <i32>load<u8>(QUEUE_LENGTHS + queue);
  for (let lane = count; lane < Size.Lanes; lane++) store<usize>(games + lane * 4, load<usize>(games));
  store<u8>(QUEUE_LENGTHS + queue, 0);
  seatPlayers(queue);
  playLanes(games, count, round, queue >= FORCED);
}

/** A queue is played as soon as it fills the lanes, while its games are still in the cache. */
function playLiveGames(): void {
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
    const length = <i32>load<u8>(QUEUE_LENGTHS + queue);
    store<usize>(QUEUES + (queue * Size.Lanes + length) * 4, game);
    store<u8>(QUEUE_LENGTHS + queue, length + 1);
    if (length + 1 === Size.Lanes) playQueue(queue);
  }
  for (let queue = 0; queue < 2 * FORCED; queue++) if (load<u8>(QUEUE_LENGTHS + queue) > 0) playQueue(queue);
}

/** Plays the next round of every game that is still going, and returns how many are after it. */
export function playRound(): i32 {
  dealRound(LIVE_SETS, liveSets, ++round);
  playLiveGames();
  listLiveGames();
  return liveGames;
}
