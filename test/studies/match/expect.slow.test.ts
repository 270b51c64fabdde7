import { expect, test } from 'vitest';
import { capicu, readCsv, scratch, startCapicu } from '../../support/cli.js';
import { until } from '../../support/runs.js';

const COMMAND = 'match greedy greedy --preset fives --sprt 0,10 --workers 1 --no-report --out o --resume';

test('any decision but the expected one exits with 3, after the results, however often the run is resumed', async () => {
  const cwd = scratch();
  const capped = await capicu(`${COMMAND} --games 20 --expect H0`, cwd);
  expect(capped).toMatchObject({ status: 3, stderr: expect.stringContaining('undecided at its cap of 20 games') });
  expect(await capicu(`${COMMAND} --expect h0`, cwd)).toMatchObject({ status: 0 });
  const again = await capicu(`${COMMAND} --expect H1`, cwd);
  expect(again).toMatchObject({ status: 3, stdout: expect.stringContaining('(H0)') });
  expect(again.stderr).toMatch(/capicu: Expected H1, but the test decided H0\.\n$/);
  expect(readCsv(cwd, 'o/sprt.csv')[0].decision).toBe('H0');
});

test('an interruption is not a wrong decision', async () => {
  const cwd = scratch({
    'a.js': 'export default { create: () => ({ choose: (v) => (console.log("in"), v.move(0)) }) }',
  });
  const { child, output, done } = startCapicu('match ./a.js ./a.js --sprt 0,0.001 --expect H1 --json --no-report', cwd);
  await until(() => output.stderr.includes('in\n'));
  child.kill('SIGINT');
  expect((await done).status).toBe(130);
});
