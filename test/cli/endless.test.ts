import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { runCommand } from '../support/in-process.js';

const OWN = { 'own.js': 'export default { create: () => ({ choose: (view) => view.move(0) }) };' };

test.each([
  ['pip-dump', '--preset venezuelan --rule award=none', 'award=none'],
  ['./own.js', '--preset venezuelan --rule award=none', 'award=none'],
  ['pip-dump', '--preset fives --rule finish=exact --rule target=101', 'finish=exact'],
  ['./own.js', '--preset fives --rule finish=exact --rule target=101', 'finish=exact'],
])('%s under %s fails, naming %s and no bot', async (entrant, rules, suspect) => {
  const { status, stderr } = await runCommand(`match ${entrant} random ${rules} --workers 1`, scratch(OWN));
  expect(status).toBe(1);
  const [message, ...rest] = stderr.slice(stderr.indexOf('capicu: ')).trim().split('\n');
  expect(message).toMatch(/^capicu: The game cannot end/);
  expect(message).toContain(`Change ${suspect}`);
  expect(message).not.toMatch(/pip-dump|random|own\b/);
  expect(rest).toEqual([expect.stringMatching(/^To reproduce it: capicu match/)]);
});
