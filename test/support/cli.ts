import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const COMMAND = join(ROOT, 'dist/src/cli/main.js');

/** A folder holding `files`, which is removed when the test ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'capicu-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Starts a program. `done` resolves to its status and output. */
export function start(program, args, cwd, options = {}) {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status, signal) => resolve({ status, signal, ...output }));
  });
  return { child, output, done };
}

/** Starts the built command. `args` is a list, or one text to split at spaces. */
export function startCapicu(args, cwd, options = {}) {
  return start(process.execPath, [COMMAND, ...(Array.isArray(args) ? args : args.split(' '))], cwd, options);
}

export function capicu(args, cwd = scratch()) {
  return startCapicu(args, cwd).done;
}

export function readCsv(...path) {
  return parse(readFileSync(join(...path)), { columns: true, cast: true });
}
