// A file that imports this runs in both projects: with a few of its cases in `npm test`, and all in the system tests.
import { inject } from 'vitest';

/** How many of a property's `count` cases to run. */
export function casesOf(count) {
  return inject('allCases') ? count : Math.ceil(count / 10);
}

/** All of `cases`, or the first and every `step`th after it. */
export function someOf(cases, step) {
  return cases.filter((_, index) => inject('allCases') || index % step === 0);
}
