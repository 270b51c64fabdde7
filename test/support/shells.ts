import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { COMMAND, scratch, start } from './cli.js';

const PIECES = [
  ...'\n\r\t\x01\x03\x04\x1b\x7f\x85\xa0\xad\u200b\u2028\u202e\ufeff\'"\\`$!%-=:(),+#~*?&;<>{ 0aéā多😀\u0301',
  ...['  ', '--', '!!', '\\n', '$(x)', '&amp;', 'exec:', '.js', '"a"', 'true', '-h', '#2', '\r\n'],
];
const textOf = (pieces) => fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });

/** Awkward text that an argument can hold, and that with what none can. */
export const argumentText = textOf(PIECES);
export const anyText = textOf([...PIECES, '\0', '\ud800']);

const PROMPT = 'ready> ';

/** The last has a terminal, so its line editor and its history both read what is typed. */
export const SHELLS = {
  sh: ['sh', []],
  dash: ['dash', []],
  bash: ['bash', []],
  'interactive bash': ['script', ['-qec', `PS1='${PROMPT}' bash --norc -i`, '/dev/null']],
};

/** A terminal holds little that is typed ahead, so there each command waits for its prompt. */
function typeInto(shell, commands, cwd, bin) {
  const PATH = bin + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, LC_ALL: 'C.UTF-8', HISTFILE: '/dev/null', TERM: 'xterm' };
  const { child, output, done } = start(...SHELLS[shell], cwd, { env, stdio: 'pipe' });
  const lines = [...commands, 'exit'].map((line) => `${line}\n`);
  if (shell !== 'interactive bash') child.stdin.end(lines.join(''));
  else child.stdout.on('data', () => output.stdout.endsWith(PROMPT) && child.stdin.write(lines.shift() ?? ''));
  return done;
}

/** Types `command` into a shell that has the built capicu. */
export function paste(command, cwd, shell = 'sh') {
  const bin = scratch();
  symlinkSync(COMMAND, join(bin, 'capicu'));
  return typeInto(shell, [command], cwd, bin);
}

/** For each command, the arguments that a shell hands to capicu. */
export async function argumentsOf(commands, shell) {
  const bin = scratch();
  writeFileSync(join(bin, 'capicu'), `#!/bin/sh\nprintf '%s\\0' "$#" "$@" >> seen\n`, { mode: 0o755 });
  await typeInto(shell, commands, bin, bin);
  const seen = readFileSync(join(bin, 'seen'), 'utf8').split('\0');
  return commands.map(() => seen.splice(0, Number(seen.shift())));
}
