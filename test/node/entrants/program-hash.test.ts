import { appendFileSync, chmodSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashLike } from '../../../src/node/entrants/code-hash.js';
import { startFailure } from '../../../src/node/entrants/programs/failure.js';
import { whatChanged } from '../../../src/node/entrants/programs/fingerprint.js';
import { project, resolveAll } from './support.js';

const RUNNABLE = ['lib/real', 'bin/python3', 'bin/java', 'bin/cargo', 'bin/uv', 'bin/gcc', 'sub/bot', 'sub/swift'];
const OTHERS = ['bot.py', 'bot.c', 'pkg/__main__.py', 'pkg/deep/part.py', 'out/a/Main.class', 'notes', 'run.log'];

function installed() {
  const files = Object.fromEntries([...RUNNABLE, ...OTHERS].map((name) => [name, `${name}\n`]));
  const folder = project({ ...files, 'wrap.mjs': "export default { exec: 'mybot' };" });
  for (const name of RUNNABLE) chmodSync(join(folder, name), 0o755);
  symlinkSync('../lib/real', join(folder, 'bin/mybot'));
  vi.stubEnv('PATH', `${folder}/bin:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const resolved = async (entrant) => {
    const { entrants, warnings } = await resolveAll([entrant, entrant], folder);
    return { ...entrants[0].players[0].source, warnings };
  };
  return { folder, resolved, edit: (name) => writeFileSync(join(folder, name), 'another version, which is longer') };
}

test.each([
  ['exec:mybot', 'lib/real'],
  ['./wrap.mjs', 'lib/real'],
  ['exec:DEPTH=3 env -u X A=1 timeout 50 mybot notes 2>>run.log', 'lib/real'],
  ['exec:cd sub && mybot', 'lib/real'],
  ['exec:tee notes | mybot | grep .', 'lib/real'],
  ['exec:sh -c "exec mybot --deep"', 'lib/real'],
  ['exec:A=1; cd sub; ./bot', 'sub/bot'],
  ['exec:PATH=sub:$PATH bot', 'sub/bot'],
  ['exec:sub/swift --deep', 'sub/swift'],
  ['exec:mybot --weights=notes', 'notes'],
  ['exec:python3 "$PWD/bot.py"', 'bot.py'],
  ['exec:python3 -u -m bot', 'bot.py'],
  ['exec:uv run python3 -m pkg', 'pkg/deep/part.py'],
  ['exec:python3 pkg', 'pkg/__main__.py'],
  ['exec:java -cp out a.Main', 'out/a/Main.class'],
  ['exec:CODE=bot.c cargo run', 'bot.c'],
])('%s follows %s, before a run and during it', async (entrant, file) => {
  const { resolved, edit } = installed();
  const before = await resolved(entrant);
  expect(before.warnings).toEqual([]);
  expect(whatChanged(before.program)).toBeUndefined();
  edit(file);
  const after = await resolved(entrant);
  expect(await hashLike(before.hash, after)).not.toBe(before.hash);
  expect(whatChanged(before.program).detail).toContain('differs');
});

test.each([
  ['exec:python3 bot.py', 'bin/python3'],
  ['exec:bin/python3 bot.py', 'bin/python3'],
  ['exec:env python3 -m pkg', 'bin/python3'],
  ['exec:python3 -c "print(1)"', 'bin/python3'],
  ['exec:mybot run.log', 'run.log'],
  ['exec:mybot --log notes', 'notes'],
  ['exec:tee notes | mybot', 'notes'],
  ['exec:gcc bot.c -o sub/bot && sub/bot', 'sub/bot'],
])('%s does not follow %s', async (entrant, file) => {
  const { resolved, edit } = installed();
  const { hash, program } = await resolved(entrant);
  edit(file);
  expect(await resolved(entrant)).toMatchObject({ hash, warnings: [] });
  expect(whatChanged(program)).toBeUndefined();
});

test('during a run an argument may grow, but code may neither grow nor go', async () => {
  const { resolved, folder } = installed();
  const { program } = await resolved('exec:mybot notes');
  appendFileSync(join(folder, 'notes'), 'more');
  expect(whatChanged(program)).toBeUndefined();
  appendFileSync(join(folder, 'lib/real'), 'more');
  expect(whatChanged(program).detail).toContain('differs');
  rmSync(join(folder, 'lib/real'));
  expect(whatChanged(program).detail).toContain('mybot is not found');
});

test.each(['exec:cargo run', 'exec:python3 -m installed notes'])('%s is warned of once', async (entrant) => {
  expect((await installed().resolved(entrant)).warnings).toEqual([expect.stringContaining('could be found to hash')]);
});

test.each([
  ['exec:mybot', 'f3ddd32e84702e8e'],
  ['exec:python3 bot.py', '867c2bef3e1d33c6'],
  ['exec:bin/python3 bot.py', '9b3574890b0479f0'],
  ['./wrap.mjs', 'v2-a655442d09fef'],
])('%s agrees with the hash that 0.2.0 stored', async (entrant, stored) => {
  expect((await hashLike(stored, await installed().resolved(entrant))).slice(0, 16)).toBe(stored);
});

test.each([
  ['spawn /bin/sh EMFILE', 'ulimit -n'],
  ['ENFILE: file table overflow', 'The system has too many files open'],
  ['spawn /bin/sh EAGAIN', 'ulimit -u'],
  ['/bin/sh: 1: Cannot fork', 'ulimit -u'],
  ['spawn ENOMEM', 'not enough memory'],
  ['spawn E2BIG', 'too long'],
])('%s is explained', (message, advice) => {
  expect(startFailure(new Error(message)).detail).toContain(advice);
});
