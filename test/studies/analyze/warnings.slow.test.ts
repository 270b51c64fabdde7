import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { analyze, match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';

test("the library's analyze prints its warnings unless it is given onWarning", async () => {
  const baseDir = scratch({
    'dice.js': 'export default { create: () => ({ choose: (view) => view.best(() => Math.random()) }) };',
  });
  await match({ entrants: ['random'], games: 1, record: 1, workers: 1, report: false, out: join(baseDir, 'run') });
  const options = { file: 'run/games.jsonl', round: 1, turn: 2, with: './dice.js', samples: 32, baseDir };
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());

  const onWarning = vi.fn();
  await analyze({ ...options, onWarning });
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining('Math.random')]]);
  expect(write).not.toHaveBeenCalled();

  await analyze(options);
  expect(write.mock.calls).toEqual([[expect.stringMatching(/^Warning: .*Math\.random/)]]);
});
