import { expect, test } from 'vitest';
import * as library from '../../dist/src/index.js';
import { capicu, scratch } from '../support/cli.js';

test.each([
  ['match', ['greedy', 'random'], { sprt: '0,50' }],
  ['tournament', ['greedy', 'pip-dump', 'random'], { games: 40 }],
  ['variants', ['pip-dump', 'random'], { games: 40, vary: 'capicu-bonus=0,200' }],
  ['tune', ['heuristic'], { against: 'random', budget: 1000, params: 'pips' }],
  ['learn', undefined, { rounds: 300, games: 20, against: 'random' }],
])(
  "%s --json prints the library's result, the same for any threads and when resumed",
  async (name, entrants, options) => {
    const cwd = scratch();
    const typed = Object.entries(options).map(([key, value]) => `--${key}=${value}`);
    const run = (...more) => capicu([name, ...(entrants ?? []), ...typed, '--json', '--no-report', ...more], cwd);
    const { stdout, stderr } = await run('--workers=2', '--out=a');
    const expected = await library[name]({ entrants, ...options, workers: 1 });
    expect(JSON.parse(stdout)).toEqual({ ...expected, seconds: undefined, out: undefined, resumedGames: undefined });
    expect(stderr).toContain('Results are in a');
    expect((await run('--workers=1', '--out=b')).stdout).toBe(stdout);
    expect((await run('--out=a', '--resume')).stdout).toBe(stdout);
  },
);

test('what a strategy prints, as it loads or plays, goes to standard error', async () => {
  const cwd = scratch({
    'loud.js': `console.log('loading'); process.stdout.write('raw');
      export default { create: () => ({ choose: (view) => (console.log('x'.repeat(200)), view.move(0)) }) };`,
  });
  const { stdout, stderr } = await capicu(['match', 'a\u009b\u202e=./loud.js', 'random', '--games=20', '--json'], cwd);
  expect(JSON.parse(stdout).summary[0]).toMatchObject({ entrant: 'a\u009b\u202e', games: 20 });
  expect(stdout).toMatch(/^[ -~\n]+$/);
  expect(stderr).toMatch(/loading\nraw.*xxx/s);
});
