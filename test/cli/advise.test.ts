import { expect, test } from 'vitest';
import { position } from '../../dist/src/game.js';
import { scratch } from '../support/cli.js';
import { runCommand } from '../support/in-process.js';

const hand = '6-3 5-5 4-1 2-0 3-3 1-0 4-4';
const played = '6-6 6-5 pass';
const advise = (...args) => runCommand(['advise', '--hand', hand, ...args]);

test("--json prints the library's advice, and the text names the same move", async () => {
  const args = ['--played', played, '--round', '2', '--scores', '120,40', '--samples', '256'];
  const [json, text] = [await advise(...args, '--json'), await advise(...args)];
  const advice = position({ hand, played, round: 2, scores: [120, 40] }).advise({ samples: 256 });
  expect(JSON.parse(json.stdout)).toEqual(advice);
  expect(text.stdout).toContain(`\nPlay ${advice.best}`);
  expect(text.stdout).toMatch(/^ *6-4 +\d+% \(\d+ to \d+\) +\d+% \(\d+ to \d+\) +-$/m);
});

test('the turns may be empty, and the policy a file', async () => {
  const cwd = scratch({ 'first.mjs': 'export default { create: () => ({ choose: (view) => view.move(0) }) };' });
  const args = ['--played', '', '--lead', 'free', '--with', './first.mjs', '--samples', '32', '--json'];
  const { policy, moves } = JSON.parse((await runCommand(['advise', '--hand', hand, ...args], cwd)).stdout);
  expect([policy, moves.length]).toEqual(['./first.mjs', 7]);
});

test('an impossible position has status 2, and names the turn', async () => {
  const { status, stdout, stderr } = await advise('--played', '6-6 pass 6-5 5-4 4-2');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain('No deal fits turn 2 (pass)');
});
