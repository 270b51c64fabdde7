import { availableParallelism } from 'node:os';
import { InputError } from '../core/text/errors.js';
import { readBoolean } from '../core/text/values.js';
import { readOptions, RUN_OPTIONS } from '../studies/input/options.js';
import type { Command } from './command.js';
import { refuseRepeats } from './study-command.js';
import { printMessage, STATUS } from './terminal.js';

const OPTIONS = {
  queue: { ...RUN_OPTIONS.queue, help: 'The Redis or Valkey server that runs send their chunks to' },
  'allow-code': { help: 'Also run the strategy files and programs that runs send', read: readBoolean },
  workers: RUN_OPTIONS.workers,
};

export const workerCommand: Command = {
  usage: 'worker',
  summary: 'Play chunks for runs on other machines',
  options: OPTIONS,
  examples: [
    ['capicu worker --queue redis://hub', 'Lend every core to runs of built-in strategies'],
    ['capicu worker --queue redis://hub --allow-code --workers 4', 'Lend four, to any code'],
  ],
  async run(_, typed) {
    refuseRepeats(OPTIONS, typed);
    const { queue, workers = availableParallelism(), 'allow-code': allowCode = false } = readOptions(OPTIONS, typed);
    if (queue === undefined) throw new InputError('Name the server: capicu worker --queue redis://HOST:PORT');
    const leaving = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => leaving.abort());
    const { serve } = await import('../node/queue/worker.js');
    await serve(queue, { threads: workers, allowCode, signal: leaving.signal, say: printMessage });
    process.exitCode = STATUS.interrupted;
  },
};
