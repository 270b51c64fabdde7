import type { Setup } from '../engine/setup.js';
import { FACTS, type Expression, type Operator } from '../rules/bonus-line.js';
import { Limit } from '../language/facts.js';
import { Step } from './assembly/protocol.js';

const STEPS: Record<Operator, Step> = {
  '*': Step.Multiply,
  '/': Step.Divide,
  '%': Step.Remainder,
  '+': Step.Add,
  '-': Step.Subtract,
  '==': Step.Equal,
  '!=': Step.Unequal,
  '<': Step.Below,
  '<=': Step.AtMost,
  '>': Step.Above,
  '>=': Step.AtLeast,
  and: Step.And,
  or: Step.Or,
};

function wordsOf(expression: Expression): number[] {
  if (typeof expression === 'number') return [Step.Number, Math.min(expression, Limit.Step)];
  if (typeof expression === 'string') return [Step.Fact, FACTS.indexOf(expression)];
  if ('not' in expression) return wordsOf({ op: '==', left: expression.not, right: 0 });
  return [...wordsOf(expression.left), ...wordsOf(expression.right), STEPS[expression.op]];
}

/** The bonuses that can pay as a round ends, as a program for the kernel's stack, and each one's `Source`. */
export function bonusProgram({ onOut, onBlock, sources }: Setup): { words: number[]; sources: number[] } {
  const paying = [...(onOut?.sources ?? []), ...(onBlock?.sources ?? [])];
  const words = paying.flatMap((source) => {
    const { condition, amount, event, points } = sources[source].bonus!;
    return [...wordsOf(condition), ...wordsOf(amount), event === 'out' ? Step.PayOnOut : Step.PayOnBlock, points];
  });
  return { words, sources: paying };
}
