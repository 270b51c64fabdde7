import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { capicu, scratch, startCapicu } from '../support/cli.js';

const LEARN = 'learn --preset venezuelan --rounds 6000 --no-report';

test('a course that is interrupted and killed goes on to the same bytes', async () => {
  const cwd = scratch();
  const folder = join(cwd, 'broken');
  const stages = () => (existsSync(folder) ? readdirSync(folder).filter((name) => /-\d+\.bin$/.test(name)).length : 0);
  for (const [signal, stage] of [
    ['SIGKILL', 3],
    ['SIGINT', 6],
    ['SIGKILL', 9],
  ]) {
    const { child, done } = startCapicu(`${LEARN} --out broken --resume --workers 2`, cwd);
    await vi.waitUntil(() => stages() >= stage, { timeout: 120_000, interval: 10 });
    child.kill(signal);
    expect(await done).toMatchObject(signal === 'SIGINT' ? { status: 130 } : { signal });
  }
  const resumed = await capicu(`${LEARN} --out broken --resume --workers 3`, cwd);
  expect(resumed.stderr).toMatch(/Resumed with [\d,]+ rounds already trained/);
  await capicu(`${LEARN} --out whole --workers 1`, cwd);
  for (const name of ['model.json', 'trace.csv', 'validation.csv']) {
    expect(readFileSync(join(folder, name), 'utf8')).toBe(readFileSync(join(cwd, 'whole', name), 'utf8'));
  }
});
