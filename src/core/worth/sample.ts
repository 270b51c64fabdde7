// How often a line changes the move needs a look at every choice, which only plain code can take. So it has a sample.
import type { Fixture } from '../chunks/batch.js';
import { Host } from '../chunks/host.js';
import { setupFor } from '../chunks/play-sets.js';
import { gamesPerSet, Seating } from '../chunks/seating.js';
import type { Services } from '../chunks/services.js';
import { GameCount, type Tally } from '../chunks/tally.js';
import { Dealer } from '../engine/deal.js';
import { seedKey } from '../engine/random.js';
import { addSums } from '../stats/intervals.js';
import type { Bot, Strategy } from '../strategy/types.js';
import { weighingOf } from '../strategy/weighing-bot.js';
import { ChoiceWatcher, type Seen } from './choices.js';
import { isClearer } from './example.js';

const ROUNDS = 4000;
/** A line that changed games, and yet no move of the sample, has it doubled up to this many times. */
const MOST_DOUBLINGS = 3;

/** Deal sets of a fixture. */
export interface SamplePart {
  readonly fixture: Fixture;
  readonly seed: string;
  readonly from: number;
  readonly sets: number;
}

/**
 * By line, what the first entrant's choices show, or nothing unless it goes by lines or weights. `strategies` goes by
 * entrant and partner, and `lacking` has the first entrant without each line.
 */
export function playSample(
  { fixture, seed, from, sets }: SamplePart,
  strategies: readonly Strategy[][],
  lacking: readonly Strategy[],
  { announceGame }: Services = {},
): Seen[] | undefined {
  const setup = setupFor(fixture.rules);
  const bots = [strategies[0][0], ...lacking].map((strategy) => strategy.create({}, setup.rules));
  const weighings = bots.flatMap((bot) => weighingOf(bot) ?? []);
  if (weighings.length < bots.length) return undefined;
  const key = seedKey(seed);
  const host = new Host(setup, key, new Dealer(setup, key));
  const watcher = new ChoiceWatcher(host.round, weighings[0], weighings.slice(1));
  const watched: Bot = { choose: (view) => watcher.choose(host.streams[view.seat]) };
  const players = [[{ name: 'watched', create: () => watched }], ...strategies.slice(1)];
  const seating = new Seating(fixture);
  for (let dealSet = from; dealSet < from + sets; dealSet++) {
    for (let rotation = 0; rotation < gamesPerSet(fixture); rotation++) {
      announceGame?.(host.view, null);
      seating.arrange(dealSet, rotation);
      host.beginGame();
      for (let seat = 0; seat < setup.players; seat++)
        host.seat(seat, players[seating.entrantOfSide[seat & setup.sideMask]][seating.partnerOfSeat[seat]]);
      while (host.game.winner < 0) host.playRound(dealSet);
    }
    watcher.endSet();
  }
  return watcher.seen;
}

/** With the deal sets that come next. How a sample is split changes nothing. */
export function addSeen(earlier: readonly Seen[], later: readonly Seen[]): Seen[] {
  return later.map((next, line) => {
    if (earlier.length === 0) return next;
    const { applies, changes, example } = earlier[line];
    return {
      applies: addSums(applies, next.applies),
      changes: addSums(changes, next.changes),
      example: next.example && isClearer(next.example, example) ? next.example : example,
    };
  });
}

/** How many of the deal sets behind `tallies`, from their first, the sample should hold, given what it has shown. */
export function sampleSets([whole, ...lacking]: readonly Tally[], seen: readonly Seen[]): number {
  const first = Math.ceil((ROUNDS * whole.sets) / Number(whole.ofGames(GameCount.Rounds).x));
  const played = Number(seen[0]?.changes.sets ?? 0);
  const isShort = seen.some(({ example }, line) => !example && !lacking[line].isAlike(whole));
  let sets = first;
  while (sets < played + +isShort && sets < first << MOST_DOUBLINGS) sets *= 2;
  return Math.min(sets, whole.sets);
}
