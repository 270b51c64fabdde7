import { newPulse, Beat } from '../engine/pulse.js';
import { seedKey } from '../engine/random.js';
import { Setup } from '../engine/setup.js';
import { kernelFailure } from '../kernel/instances.js';
import { readRuleChanges, resolveRules, type Rules } from '../rules/rules.js';
import type { Strategy } from '../strategy/types.js';
import type { Batch, Chunk, ChunkResult } from './batch.js';
import { FixtureRun } from './fixture-run.js';
import type { Services } from './services.js';

const SETUPS_KEPT = 300;
const setups = new Map<string, Setup>();

/** Searching strategies keep buffers for each setup, so a thread reuses its setups from chunk to chunk. */
export function setupFor(rules: Rules): Setup {
  const key = JSON.stringify(rules);
  if (!setups.has(key)) {
    if (setups.size === SETUPS_KEPT) setups.clear();
    // Resolving them afresh freezes the rules, which every bot on this thread shares, and interns their strings.
    setups.set(key, new Setup(resolveRules(readRuleChanges(rules))));
  }
  return setups.get(key)!;
}

function thinkingIn({ fixtures }: Batch, runs: readonly FixtureRun[]): ChunkResult['thinking'] {
  const thinking = new Map<string, number>();
  for (const [fixture, { plainReasons, stopwatch }] of runs.entries()) {
    if (plainReasons.size === 0 || !stopwatch) continue;
    for (const [entrant, { label }] of fixtures[fixture].entrants.entries())
      thinking.set(label, (thinking.get(label) ?? 0) + stopwatch.seconds[entrant]);
  }
  return Object.fromEntries(thinking);
}

/** Plays a chunk's deal sets, and tallies them. `strategies` goes by fixture, entrant and partner. */
export function playSets(
  { batch, from, sets }: Pick<Chunk, 'batch' | 'from' | 'sets'>,
  strategies: readonly Strategy[][][],
  services: Services = {},
): Pick<ChunkResult, 'tallies' | 'fault' | 'seconds' | 'engines' | 'thinking'> {
  const { pulse = newPulse(), now = () => 0 } = services;
  const context = { ...services, batch, key: seedKey(batch.seed), pulse, end: from + sets };
  const runs: FixtureRun[] = [];
  for (const [index, fixture] of batch.fixtures.entries())
    runs.push(new FixtureRun(context, fixture, setupFor(fixture.rules), strategies[index], runs[0]));

  const began = now();
  for (let dealSet = from; dealSet < from + sets; dealSet++) {
    for (let fixture = 0; fixture < runs.length; fixture++) {
      pulse[Beat.Fixture] = fixture;
      try {
        runs[fixture].playSet(dealSet);
      } catch (error) {
        return { tallies: [], seconds: 0, fault: { fixture, dealSet, ...runs[fixture].blame(error) } };
      }
    }
  }
  pulse[Beat.Fixture] = -1;
  const tallies = runs.map((run) => run.scorekeeper.total().toJSON());
  const engines = {
    kernel: runs.some((run) => run.usedKernel),
    plain: [...new Set(runs.flatMap((run) => [...run.plainReasons]))],
    failure: kernelFailure(),
  };
  return { tallies, seconds: (now() - began) / 1000, engines, thinking: thinkingIn(batch, runs) };
}
