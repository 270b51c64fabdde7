import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import playChunk from '../../../dist/src/node/chunks/play-chunk.js';
import { Tally } from '../../../dist/src/core/chunks/tally.js';
import { checkSamePlay } from '../../../dist/src/studies/resume/same-play.js';

const SETS = 2020;
const entrant = (builtIn) => ({ label: builtIn, spec: builtIn, players: [{ source: { builtIn }, params: {} }] });

function batchOf(first) {
  const fixture = { rules: resolveRules({ preset: 'block' }), entrants: [entrant(first), entrant('random')] };
  return { seed: '1', fixtures: [fixture], firstSet: 7, sets: SETS };
}

test('a long run of slow bots with no signature is checked by a few of its blocks', async () => {
  const means = { bundles: {}, moveTimeout: 60 };
  const { tallies } = await playChunk({ ...means, batch: batchOf('pip-dump'), from: 7, sets: SETS });
  let played = 0;
  const play = async (chunk) => ((played += chunk.sets), { ...(await playChunk(chunk)), seconds: chunk.sets });
  const check = { folder: 'run', stage: { ...means, executor: { slots: 1, play } } };
  const savedAs = (batch) => {
    const tally = new Tally(batch.fixtures[0]);
    tally.add(tallies[0]);
    return { batch, tally, standing: { tallies }, place: 0 };
  };

  const saved = savedAs(batchOf('pip-dump'));
  await checkSamePlay([saved], check);
  expect(played).toBeLessThan(300);
  expect(saved.standing.signatures).toHaveLength(1);
  await expect(checkSamePlay([savedAs(batchOf('random'))], check)).rejects.toThrow('plays the run');
});
