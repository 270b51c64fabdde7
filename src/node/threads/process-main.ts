// What a playing process runs: one thread, which this main thread watches.
import { messageOf } from '../../core/text/errors.js';
import type { Printed } from '../chunks/watchdog-output.js';
import type { Job, JobResult } from './job.js';
import { Receiver, type Parcel } from './parcel.js';
import { PlayThread } from './play-thread.js';

export interface Order {
  /** Its bundles come in the parcel. */
  readonly job: Job;
  readonly parcel: Parcel;
  readonly trace?: string;
}

type Reply = { readonly result: JobResult } | { readonly error: string };

/** The reply to a chunk comes with the CPU seconds that the process has used so far. */
export type Report = Omit<Printed, 'pulse'> | (Reply & { readonly isSpent: boolean; readonly cpuSeconds?: number });

function report(message: Report): void {
  process.send!(message, () => {}); // it fails only once the parent has gone
}

const thread = new PlayThread((stream, text) => report({ stream, text }));
const receiver = new Receiver();

async function obey({ job, parcel, trace }: Order): Promise<void> {
  const reply = await thread.run({ ...job, bundles: receiver.unpack(parcel) }, trace).then(
    (result) => ({ result }),
    (error: unknown) => ({ error: messageOf(error) }),
  );
  const { user, system } = process.cpuUsage();
  report({ ...reply, isSpent: thread.isSpent, cpuSeconds: 'batch' in job ? (user + system) / 1e6 : undefined });
}

/** An ordinary exit would wait for a thread that is blocked. */
function end(): void {
  void thread.close().finally(() => process.kill(process.pid, 'SIGKILL'));
}

process.on('message', (order: Order) => void obey(order));
process.on('disconnect', end);
process.on('SIGINT', () => {}); // Ctrl-C reaches the whole group, and the parent decides what follows
if (!process.connected) end();
