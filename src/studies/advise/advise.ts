import { adviceOn, readAdviceOptions, type Advice } from '../../core/game/advice.js';
import { readPosition } from '../../core/game/position-input.js';
import { playUpTo } from '../../core/game/position.js';
import { fallbackWarning, kernelFailure } from '../../core/kernel/instances.js';
import type { Rules } from '../../core/rules/rules.js';
import { needsCode, needsProgram } from '../../core/chunks/entrant.js';
import { DEFAULT_MOVE_TIMEOUT } from '../../node/guard/limits.js';
import { ThreadPool } from '../../node/threads/pool.js';
import { positionOf, type Position } from '../analyze/turn.js';
import { policyLoader, type LoadedPolicy } from '../input/policy.js';
import { readOptions, RUN_OPTIONS, type OptionTable } from '../input/options.js';
import { readRules } from '../input/rules-option.js';
import type { Controls } from '../input/study.js';
import type { Task } from './advise-task.js';

/** The core checks these, so that a page gets the same messages. */
function typed(value: string, help: string): OptionTable[string] {
  return { value, help, read: (given) => given };
}

export const ADVISE_OPTIONS = {
  hand: typed('TILES', 'The tiles that you hold now'),
  played: typed('TURNS', 'Every turn of this round, with each pass and draw; you move next'),
  round: typed('R', 'The round of the game, counted from 1 (default: 1)'),
  scores: typed('A,B', "As the round began: your side's first, the others in turn order (default: 0 each)"),
  lead: typed('free|as-first', 'How this round is led, where earlier rounds decide it'),
  'round-bonus': typed('POINTS', 'What this round plays for, where earlier rounds decide it'),
  preset: RUN_OPTIONS.preset,
  rule: RUN_OPTIONS.rule,
  bonus: RUN_OPTIONS.bonus,
  with: typed('ENTRANT', 'Who plays out the sampled deals (default: playbook)'),
  samples: typed('N', 'Sampled deals behind each figure (default: 64 to 8,192, by the size of the position)'),
  seed: typed('TEXT', 'Any text; the same seed gives the same figures (default: 1)'),
  'move-timeout': RUN_OPTIONS['move-timeout'],
} as const satisfies OptionTable;

/** The advice, with the position as it was understood. */
export interface AdviseResult {
  readonly rules: Rules;
  readonly round: number;
  readonly bonus: number;
  readonly position: Position;
  readonly advice: Advice;
}

/** Users' code plays in the pool, which watches it. */
async function adviseInPool(
  input: Task,
  { label, player, bundles }: LoadedPolicy,
  moveTimeout: number,
  { onWarning }: Controls,
): Promise<Advice> {
  const pool = new ThreadPool(1);
  const { value, warnings } = await pool
    .runErrand<Advice>({ errand: 'advise', input, label, players: [player], bundles, moveTimeout })
    .finally(() => pool.close());
  for (const warning of warnings) onWarning?.(warning);
  return value;
}

export async function runAdvice(input: unknown, controls: Controls): Promise<AdviseResult> {
  const {
    preset,
    rule,
    bonus,
    with: entrant,
    samples,
    'move-timeout': moveTimeout = DEFAULT_MOVE_TIMEOUT,
    ...known
  } = readOptions(ADVISE_OPTIONS, input);
  const rules = readRules({ preset, rule, bonus }, controls.baseDir);
  const stated = readPosition({ ...known, rules });
  const { round, named } = playUpTo(stated);
  const request = readAdviceOptions({ samples }, round, stated.seed);
  const policy = entrant === undefined ? undefined : await policyLoader(entrant, controls, moveTimeout)(rules);
  const advice =
    policy && (needsCode(policy.player) || needsProgram(policy.player))
      ? await adviseInPool({ position: { ...known, rules }, samples }, policy, moveTimeout, controls)
      : adviceOn(round, named, { ...request, policy: policy ?? request.policy });
  const failure = kernelFailure();
  if (failure) controls.onWarning?.(fallbackWarning(failure));
  return { rules, round: round.number, bonus: round.bonus, position: positionOf(round, named), advice };
}
