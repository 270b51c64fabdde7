import { expect, test } from 'vitest';
import { resumeCommand } from '../../dist/src/cli/resume-command.js';

test('the command that goes on is quoted for a shell, and holds no password', () => {
  const options = { rule: ['target=9', 'draw=none'], seed: '-x', 'per-game': false, out: "it's" };
  expect(resumeCommand(['match', 'a b=$x'], { ...options, queue: 'redis://me:secret@localhost:1' })).toBe(
    "capicu match 'a b=$x' --rule target=9 --rule draw=none --seed=-x --no-per-game --out 'it'\\''s' " +
      '--queue redis://me@localhost:1 --resume',
  );
});
