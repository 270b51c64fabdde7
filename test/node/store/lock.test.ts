import { readdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Lock } from '../../../dist/src/node/store/lock.js';
import { scratch } from '../../support/cli.js';

/** A folder with a lock like this process's, but for the part of its name at `index`. */
async function lockedWith(index, part) {
  const folder = scratch();
  const lock = await Lock.take(folder);
  const [name] = readdirSync(folder);
  lock.release();
  const path = join(folder, name.split('-').with(index, part).join('-'));
  writeFileSync(path, '');
  return { folder, path };
}

test('a folder is refused until its holder lets go', async () => {
  const folder = scratch();
  const first = await Lock.take(folder);
  await expect(Lock.take(folder)).rejects.toThrow(`in use by another run (process ${process.pid})`);
  first.release();
  (await Lock.take(folder)).release();
  expect(readdirSync(folder)).toEqual([]);
});

test.runIf(process.platform === 'linux')('a lock is dead if its process id has been reused', async () => {
  const { folder } = await lockedWith(4, '1');
  (await Lock.take(folder)).release();
  expect(readdirSync(folder)).toEqual([]);
});

test("another system's lock holds only while it is renewed", async () => {
  const { folder, path } = await lockedWith(1, 'elsewhere');
  await expect(Lock.take(folder)).rejects.toThrow('on another system');
  utimesSync(path, 1, 1);
  (await Lock.take(folder)).release();
  expect(readdirSync(folder)).toEqual([]);
});

test('a lock does not hold the folder that it is copied to, and its loss is noticed', async () => {
  const [folder, copy] = [scratch(), scratch()];
  const lock = await Lock.take(folder);
  const [name] = readdirSync(folder);
  renameSync(join(folder, name), join(copy, name));
  (await Lock.take(copy)).release();
  expect(() => lock.check()).toThrow('lost its lock');
  lock.release();
});
