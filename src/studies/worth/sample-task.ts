// What a thread runs for `worth`.
import type { Policy } from '../../core/game/appraise.js';
import type { Seen } from '../../core/worth/choices.js';
import { playSample, type SamplePart } from '../../core/worth/sample.js';
import { announceGame } from '../../node/programs/protocol.js';

/** The policies are the fixture's players, and then its first without each line. */
export function sampleTask(part: SamplePart, policies: readonly Policy[]): Seen[] | undefined {
  const rest = policies.map(({ strategy }) => strategy);
  const strategies = part.fixture.entrants.map(({ players }) => rest.splice(0, players.length));
  return playSample(part, strategies, rest, { announceGame });
}
