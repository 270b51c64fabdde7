// What a thread runs for `worth`.
import type { Policy } from '../../core/game/appraise.js';
import type { Sums } from '../../core/stats/intervals.js';
import type { Seen } from '../../core/worth/choices.js';
import { playSample, type SamplePart } from '../../core/worth/sample.js';
import { announceGame } from '../../node/programs/protocol.js';

/** JSON has no BigInt. */
export type SentSeen = Omit<Seen, 'applies' | 'changes'> & Record<'applies' | 'changes', Record<keyof Sums, string>>;

function converted<From, To>(sums: Record<keyof Sums, From>, convert: (value: From) => To): Record<keyof Sums, To> {
  return Object.fromEntries(Object.entries(sums).map(([key, value]) => [key, convert(value)])) as Record<
    keyof Sums,
    To
  >;
}

export function received({ applies, changes, example }: SentSeen): Seen {
  return { applies: converted(applies, BigInt), changes: converted(changes, BigInt), example };
}

/** The policies are the fixture's players, and then its first without each line. */
export function sampleTask(part: SamplePart, policies: readonly Policy[]): SentSeen[] | null {
  const rest = policies.map(({ strategy }) => strategy);
  const strategies = part.fixture.entrants.map(({ players }) => rest.splice(0, players.length));
  const seen = playSample(part, strategies, rest, { announceGame });
  if (!seen) return null;
  return seen.map(({ applies, changes, example }) => ({
    applies: converted(applies, String),
    changes: converted(changes, String),
    example,
  }));
}
