import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { anchorEntrant } from '../../../dist/src/studies/input/experiment-entrant.js';
import { readExperiment } from '../../../dist/src/studies/input/experiment.js';
import { matchStudy } from '../../../dist/src/studies/match/match.js';
import { variantsStudy } from '../../../dist/src/studies/variants/variants.js';
import { scratch } from '../../support/cli.js';

async function run(text, overrides = {}) {
  return readExperiment(join(scratch({ 'a.yaml': text }), 'a.yaml'), [matchStudy, variantsStudy]).run(overrides, {});
}

const VARIANTS = 'command: variants\nentrants: [random]\n';

test.each([
  ['', /a\.yaml: An experiment file holds/],
  ['games: 1', /a\.yaml: The command is missing/],
  ['games: 1\ncomand: match', /a\.yaml:2: .*Did you mean command/],
  ['new: 1\nformat: 2', /a\.yaml:2: This file is in format 2/],
  ['command: mach', /a\.yaml:1: .*Did you mean match/],
  ['command: match\ngmes: 1', /a\.yaml:2: .*Did you mean games/],
  ['command: match\ntarget: 1', /a\.yaml:2: .*under rules/],
  ['command: match\nentrants:\n  - random\n  - gredy', /a\.yaml:4: .*Did you mean greedy/],
  [`${VARIANTS}vary:\n  spinner:\n    - all\n    - frist`, /a\.yaml:6: .*Did you mean first/],
  [`${VARIANTS}vary:\n  reserve: 1\n  players: [4, 3]`, /a\.yaml:5: The variant reserve=1 players=3 cannot be played/],
  [`${VARIANTS}vary: target=9\nequal-length: yes`, /a\.yaml:4: equal-length sets the target/],
])('%j is refused with its place', async (text, message) => {
  await expect(run(text)).rejects.toThrow(message);
});

test('an error is laid on the file only if the file caused it', async () => {
  const text = (target) => `command: match\ngames: 5\nrule:\n  reserve: 1\n  target: ${target}`;
  await expect(run(text(5), { games: 'x' })).rejects.toThrow(/^games must/);
  await expect(run(text(5), { rule: 'target=0' })).rejects.toThrow(/^target must/);
  await expect(run(text(0), { rule: 'reserve=2' })).rejects.toThrow(/a\.yaml:5: target must/);
});

test('an entrant from the command line keeps its label, and its paths their meaning', () => {
  const typed = 'monte-carlo:samples=2.5k,rollout=strategies/greedy.ts+./strategies/random.ts';
  expect(anchorEntrant(typed)).toEqual({
    label: typed,
    strategy: `monte-carlo:samples=2.5k,rollout=${resolve('strategies/greedy.ts')}+${resolve('strategies/random.ts')}`,
  });
});
