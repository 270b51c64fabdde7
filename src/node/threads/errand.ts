// An errand, as its thread does it.
import { Foul } from '../../core/bots/foul.js';
import { collectWarnings } from '../../core/bots/warnings.js';
import { Beat, Step, type Pulse } from '../../core/engine/pulse.js';
import type { Policy } from '../../core/game/appraise.js';
import { fallbackWarning, kernelFailure } from '../../core/kernel/instances.js';
import type { Bot, Strategy } from '../../core/strategy/types.js';
import { weighingOf } from '../../core/strategy/weighing-bot.js';
import { messageOf } from '../../core/text/errors.js';
import { explainError, loadPlayer } from '../entrants/load.js';
import { failed, unplacedFault, type Errand, type JobResult } from './job.js';

/** By name, the work that a thread can do. Each is given its input, and a policy for each of the errand's players. */
export type Errands = Readonly<Record<string, (input: never, policies: readonly Policy[]) => unknown>>;

/** Has a strategy note each call to it in the pulse, as a game does for its seats. The time between calls is no bot's. */
function watcher(pulse: Pulse): (strategy: Strategy) => Strategy {
  let calls = 0;
  let isInCall = false;

  function noted<First, Second, Result>(call: (first: First, second: Second) => Result, step = 0) {
    return (first: First, second: Second): Result => {
      if (isInCall) return call(first, second);
      isInCall = true;
      pulse[Beat.Call] = step << 3;
      pulse[Beat.Round] = ++calls;
      pulse[Beat.Fixture] = 0;
      try {
        return call(first, second);
      } finally {
        pulse[Beat.Fixture] = -1;
        isInCall = false;
      }
    };
  }

  function watched(bot: Bot): Bot {
    // The kernel knows such a bot by its `choose`, which is our own code.
    if (weighingOf(bot)) return bot;
    const appraise = bot.appraise && noted(bot.appraise.bind(bot));
    const onRoundEnd = bot.onRoundEnd && noted(bot.onRoundEnd.bind(bot), Step.RoundEnd);
    return {
      choose: noted(bot.choose.bind(bot)),
      onRoundEnd: onRoundEnd && ((result) => onRoundEnd(result, undefined)),
      appraise:
        appraise &&
        ((view, random) => {
          const margins = appraise(view, random);
          return margins && ((samples) => noted(margins)(samples, undefined));
        }),
    };
  }

  return (strategy) => {
    const create = noted(strategy.create.bind(strategy), Step.Create);
    // A bot that another user's bot makes is part of that one's calls, and stays as its author wrote it.
    return {
      ...strategy,
      create: (params, rules) => (isInCall ? create(params, rules) : watched(create(params, rules))),
    };
  };
}

function explain(error: unknown): string {
  return error instanceof Foul
    ? [error.message.replace(/,$/, ''), error.cause].filter(Boolean).join('\n')
    : explainError(error);
}

export async function runErrand(job: Errand, errands: Errands, pulse: Pulse): Promise<JobResult> {
  const { label, players, bundles } = job;
  const warnings = collectWarnings();
  const watch = watcher(pulse);
  const strategies = await Promise.all(players.map((player) => loadPlayer(player, bundles, '', watch)));
  const policies = strategies.map((strategy) => ({ label, spec: label, strategy, explain }));
  const began = performance.now();
  try {
    const value = errands[job.errand](job.input as never, policies);
    const failure = kernelFailure();
    const seconds = (performance.now() - began) / 1000;
    return {
      tallies: [],
      logs: {},
      seconds,
      value,
      warnings: [...warnings, ...(failure ? [fallbackWarning(failure)] : [])],
    };
  } catch (error) {
    return failed(unplacedFault(messageOf(error)));
  }
}
