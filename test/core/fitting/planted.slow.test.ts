import { expect, test } from 'vitest';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { addEvidence } from '../../../dist/src/core/fitting/evidence.js';
import { Fit } from '../../../dist/src/core/fitting/fit.js';
import { playShard } from '../../../dist/src/core/fitting/shard.js';
import { parsePlaybook } from '../../../dist/src/core/playbook/playbook.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';

// The marks shift each round, so they say nothing of a tile. Only the sixth tile can earn the bonus, so one that
// is passed over is lost, and the target is too far off to cut many short.
const MARK = 'laid == 6 and (high + round) % 2 == 0';
const LINES = `heavy = 0 times pips
  planted = 0 if ${MARK}
  nothing = 0 if (7 * low + 3 * high + own_score + other_score + laid) % 5 < 2
  never = 7 if round > 9000`;
const FITS = Number(process.env.FITS ?? 40);

// The larger outweighs all else, so its line soon leaves few pairs of near moves to be measured by.
test.each([6, 50])('a planted bonus of %i and a line that does nothing lie within their intervals', (points) => {
  const setup = new Setup(
    resolveRules({ preset: 'dominican', target: 1000, bonuses: [`mark = ${points} on lay if ${MARK}`] }),
  );
  const { lines } = parsePlaybook(LINES);
  const fits = Array.from({ length: FITS }, (_, seed) => {
    const fit = new Fit({ setup, lines, hasBase: false, discover: 0, budget: 1000, seed: String(seed) });
    while (!fit.isDone) {
      const evidence = fit.shards().map((shard) => playShard(shard, setup, undefined, []));
      fit.absorb(evidence.reduce(addEvidence));
    }
    const [, planted, nothing, never] = fit.result();
    expect(never).toMatchObject({ weight: 7 });
    expect(never.interval).toBeUndefined();
    return [planted, nothing].map(({ interval }) => interval.map((end) => end * fit.state.worth));
  });
  const share = (line, value) => fits.filter((fit) => fit[line][0] <= value && value <= fit[line][1]).length / FITS;
  expect(share(0, points)).toBeGreaterThanOrEqual(0.85);
  expect(share(1, 0)).toBeGreaterThanOrEqual(0.85);
  expect(share(0, 0)).toBeLessThan(0.2);
});
