import { format } from 'node:util';
import { vi } from 'vitest';
import { dispatch } from '../../dist/src/cli/dispatch.js';
import { reportError } from '../../dist/src/cli/terminal.js';
import { ROOT, scratch } from './cli.js';

const SIGNALS = ['SIGINT', 'SIGTERM'];

/** Like `capicu`, but in this process, which is far quicker than starting one. Await one call before the next. */
export async function runCommand(args, cwd = scratch()) {
  const output = { stdout: '', stderr: '' };
  const keep = (stream, text) => ((output[stream] += text), true);
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => keep('stdout', text)),
    vi.spyOn(process.stderr, 'write').mockImplementation((text) => keep('stderr', text)),
    vi.spyOn(console, 'log').mockImplementation((...parts) => keep('stdout', `${format(...parts)}\n`)),
    vi.spyOn(console, 'warn').mockImplementation((...parts) => keep('stderr', `${format(...parts)}\n`)),
  ];
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal));
  process.chdir(cwd);
  await dispatch(Array.isArray(args) ? args : args.split(' ')).catch(reportError);
  const status = process.exitCode ?? 0;

  process.exitCode = undefined;
  process.chdir(ROOT);
  for (const spy of spies) spy.mockRestore();
  for (const signal of SIGNALS) {
    for (const listener of process.listeners(signal)) if (!listeners.includes(listener)) process.off(signal, listener);
  }
  return { status, ...output };
}
