import { MessageChannel, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { Beat, newPulse } from '../../core/engine/pulse.js';
import { Tail, tooSlow, watchForStall } from '../guard/limits.js';
import { messageOf } from '../../core/text/errors.js';
import type { Fault } from '../../core/chunks/batch.js';
import type { Printed } from '../chunks/watchdog-output.js';
import { faultAt, locate } from './blame.js';
import type { Job } from './job.js';

/** A limit that suits a move may be too short to compile a file. */
const LOADING_GRACE_MS = 1000;

/** Its message says what a bot did, as in "exited with status 1". */
export class Stopped extends Error {}

/** Passes on what a bot printed. */
export type Print = (stream: Printed['stream'], text: Printed['text']) => void;

/** Watches one job from outside the thread that does it, and so can name a bot that hangs or takes the thread down. */
export class Watchdog {
  readonly pulse = newPulse(SharedArrayBuffer);
  /** The pulse as it stood at a stall, since the bot may yet wake. */
  private stalledAt: Int32Array | undefined;
  private output: MessagePort | undefined;
  /** By fixture and entrant. */
  private readonly tails = new Map<string, Tail>();

  constructor(
    private readonly job: Job,
    private readonly passOn: Print,
  ) {}

  /** A port for what the bots print. */
  listen(): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.output = port1.on('message', (printed: Printed) => this.print(printed));
    return port2;
  }

  /** Settles as `play` does, unless one call to a bot outlasts the timeout. Time that `isExcused` does not count. */
  async guard<Result>(play: Promise<Result>, isExcused: () => boolean): Promise<Result> {
    const { pulse, job } = this;
    let loadingSince: number | undefined;
    const isInBot = (): boolean =>
      pulse[Beat.File] >= 0
        ? performance.now() - (loadingSince ??= performance.now()) > LOADING_GRACE_MS
        : pulse[Beat.Fixture] >= 0 && !isExcused();
    const progress = (): unknown => (isInBot() ? pulse.join() : undefined);
    let cancel = (): void => {};
    const stall = new Promise<never>((_, reject) => {
      cancel = watchForStall(job.moveTimeout, progress, () => {
        this.stalledAt = pulse.slice();
        reject(new Stopped(tooSlow(job.moveTimeout)));
      });
    });
    try {
      return await Promise.race([play, stall]);
    } finally {
      cancel();
      this.drain();
    }
  }

  /** The fault behind an error from `guard`, if a bot was running. */
  blame(error: unknown): Fault | undefined {
    const what = error instanceof Stopped ? error.message : `stopped its thread (${messageOf(error)})`;
    const fault = faultAt(this.job, this.stalledAt ?? this.pulse, what);
    return fault && this.withOutput(fault);
  }

  withOutput(fault: Fault): Fault {
    const tail = String(this.tails.get('batch' in this.job ? `${fault.fixture} ${fault.entrant}` : '') ?? '');
    return { ...fault, detail: [fault.detail, tail].filter(Boolean).join('\n') };
  }

  private print({ stream, text, pulse }: Printed): void {
    // A file that passes its audition is loaded again, and prints the same then.
    if ('source' in this.job) return stream === 'stderr' ? this.remember('', text) : undefined;
    this.passOn(stream, text);
    if (stream === 'stdout' || pulse[Beat.Fixture] < 0) return;
    if ('errand' in this.job) return this.remember('', text);
    const { fixture, entrant } = locate(this.job, pulse);
    this.remember(`${fixture} ${entrant}`, text);
  }

  private remember(bot: string, text: Printed['text']): void {
    const tail = this.tails.get(bot) ?? new Tail();
    this.tails.set(bot, tail);
    tail.add(Buffer.from(text).toString());
  }

  private drain(): void {
    if (!this.output) return;
    for (let next; (next = receiveMessageOnPort(this.output));) this.print(next.message as Printed);
    this.output.close();
  }
}
