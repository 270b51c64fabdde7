#!/usr/bin/env node
import { fileFault } from '../node/files/files.js';
import { claimProcess } from '../node/threads/v8-flags.js';
import { dispatch } from './dispatch.js';
import { finishing } from './finishing.js';
import { reportError } from './terminal.js';

function crash(error: unknown): never {
  reportError(error);
  process.exit();
}

function flush(stream: NodeJS.WriteStream): Promise<void> {
  // A write that fails is left to the stream's error handler, which runs before the next turn of the event loop.
  return new Promise((resolve) => stream.write('', () => setImmediate(resolve)));
}

function stopForOutput(error: NodeJS.ErrnoException): never {
  if (error.code === 'EPIPE') process.exit(); // a reader such as `head` has seen enough
  crash(`Cannot write to standard output: ${fileFault(error)}.`);
}

let outputFault: NodeJS.ErrnoException | undefined;

process.on('uncaughtException', crash);
process.on('beforeExit', () => crash('Nothing is left to run: a strategy awaits a promise that never settles.'));
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (finishing.hasFilesToWrite) outputFault ??= error;
  else stopForOutput(error);
});
process.stderr.on('error', () => {}); // a run is worth finishing even when nobody reads its progress

async function main(): Promise<void> {
  claimProcess();
  await dispatch(process.argv.slice(2)).catch(reportError);
  await Promise.all([flush(process.stdout), flush(process.stderr)]);
  if (outputFault) stopForOutput(outputFault);
  process.exit(); // a strategy file may have left a timer running
}

void main();
