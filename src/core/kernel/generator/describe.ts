import { remembering } from '../../playbook/weighing.js';
import { generate, parameter, Parameter, store } from './graph.js';
import { termReader } from './move-facts.js';
import { partsOf } from './values.js';

/** A routine that writes each term's value for one listed move, in 16-bit lanes, where others find their weights. */
export const describeFor = remembering((terms, setup) =>
  generate(
    terms,
    () => {
      const read = termReader(setup);
      return (term, index) =>
        partsOf(read(term), 2).map((half, at) => store(32 * index + 16 * at, parameter(Parameter.Weights), half));
    },
    (part) => part.flat(),
  ),
);
