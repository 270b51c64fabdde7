import { collectWarnings } from '../../core/bots/warnings.js';
import { Beat, newPulse, type Pulse } from '../../core/engine/pulse.js';
import { seedKey } from '../../core/engine/random.js';
import { Setup } from '../../core/engine/setup.js';
import { loadPlayer } from '../entrants/load.js';
import { readRuleChanges, resolveRules, type Rules } from '../../core/rules/rules.js';
import { kernelFailure } from '../../core/kernel/instances.js';
import type { Batch, Chunk, ChunkResult } from './batch.js';
import { FixtureRun } from './fixture-run.js';
import { LogText } from './log-text.js';
import { sweep } from './sweep.js';

const logText = new LogText();

const SETUPS_KEPT = 300;
const setups = new Map<string, Setup>();

/** Searching strategies keep buffers for each setup, so a thread reuses its setups from chunk to chunk. */
function setupFor(rules: Rules): Setup {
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
    if (plainReasons.size === 0) continue;
    for (const [entrant, { label }] of fixtures[fixture].entrants.entries())
      thinking.set(label, (thinking.get(label) ?? 0) + stopwatch.seconds[entrant]);
  }
  return Object.fromEntries(thinking);
}

/** The result depends on the chunk alone. */
export default async function playChunk(chunk: Chunk, pulse: Pulse = newPulse()): Promise<ChunkResult> {
  const { batch, from, sets, bundles } = chunk;
  if (batch.logs) sweep();
  const warnings = collectWarnings();
  const context = { batch, key: seedKey(batch.seed), pulse, logText, end: from + sets };
  const runs: FixtureRun[] = [];
  for (const fixture of batch.fixtures) {
    const strategies = await Promise.all(
      fixture.entrants.map(({ players }) => Promise.all(players.map((player) => loadPlayer(player, bundles)))),
    );
    runs.push(new FixtureRun(context, fixture, setupFor(fixture.rules), strategies, runs[0]));
  }

  const began = performance.now();
  for (let dealSet = from; dealSet < from + sets; dealSet++) {
    for (let fixture = 0; fixture < runs.length; fixture++) {
      pulse[Beat.Fixture] = fixture;
      try {
        runs[fixture].playSet(dealSet);
      } catch (error) {
        return {
          tallies: [],
          logs: logText.take(),
          seconds: 0,
          fault: { fixture, dealSet, ...runs[fixture].blame(error) },
        };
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
  return {
    tallies,
    logs: logText.take(),
    seconds: (performance.now() - began) / 1000,
    engines,
    thinking: thinkingIn(batch, runs),
    warnings: [...warnings],
  };
}
