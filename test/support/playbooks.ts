import fc from 'fast-check';
import { isOfEachEnd, PLAYBOOK_FACTS } from '../../dist/src/core/playbook/line.js';
import { expressions } from './rules.js';

const oneOf = fc.constantFrom;
const weight = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -300, max: 300 }), oneOf(-10_000, 10_000));

/** The facts that name no number or seat are few, and would seldom be drawn from among them all. */
function factsFor(eachEnd) {
  const facts = PLAYBOOK_FACTS.filter((fact) => eachEnd || !isOfEachEnd(fact));
  const plain = facts.filter((fact) => !/^(cover|open|far|end|own|next|partner|prev)_/.test(fact));
  return [...facts, ...plain, ...plain, ...(eachEnd ? facts.filter(isOfEachEnd) : [])];
}

const rule = fc.boolean().chain((eachEnd) => {
  const expression = fc.oneof(oneOf(1), oneOf(...factsFor(eachEnd)), expressions(factsFor(eachEnd)));
  return fc
    .tuple(weight, expression, expression)
    .map(([weight, condition, amount]) => `${weight}${eachEnd ? ' for each end' : ''} if ${condition} times ${amount}`);
});

/** The text of a playbook of random lines, on any kind of base. */
export const anyPlaybook = fc
  .tuple(oneOf('', '', '', 'base pip-dump', 'base greedy', 'base heuristic'), fc.array(rule, { maxLength: 8 }))
  .map(([base, rules]) => [base, ...rules.map((text, index) => `line-${index} = ${text}`)].join('\n'));

/** The same strategy, in a form that the kernel cannot take. */
export const inPlainCode = (strategy) => ({
  create(_, rules) {
    const { choose } = strategy.create({}, rules);
    return { choose: (view, random) => choose(view, random) };
  },
});
