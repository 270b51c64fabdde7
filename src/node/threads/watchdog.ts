import { MessageChannel, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { Beat, newPulse, Step } from '../../core/engine/pulse.js';
import { Tail, tooSlow, watchForStall } from '../entrants/limits.js';
import { messageOf } from '../../core/text/errors.js';
import type { Chunk, Fault } from '../chunks/batch.js';
import { numberOfGame, Seating } from '../chunks/seating.js';
import type { Printed } from '../chunks/watchdog-output.js';

class Stall extends Error {}

function whatHappened(error: unknown): string {
  const message = messageOf(error);
  if (error instanceof Stall) return message;
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY') return 'ran out of memory';
  const status = /^worker exited with code: (\d+)/.exec(message)?.[1];
  return status === undefined ? `stopped its thread (${message})` : `exited with status ${status}`;
}

/** Watches one chunk from outside the thread that plays it, and so can name a bot that hangs or takes the thread down. */
export class Watchdog {
  readonly pulse = newPulse();
  /** The pulse as it stood at a stall, since the bot may yet wake. */
  private stalledAt: Int32Array | undefined;
  private output: MessagePort | undefined;
  /** By fixture and entrant. */
  private readonly tails = new Map<string, Tail>();

  constructor(private readonly chunk: Chunk) {}

  /** A port for what the bots print, which is passed on. */
  listen(): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.output = port1.on('message', (printed: Printed) => this.print(printed));
    return port2;
  }

  /** Settles as `play` does, unless one call to a bot outlasts the timeout. Time that `isExcused` does not count. */
  async guard<Result>(play: Promise<Result>, isExcused: () => boolean): Promise<Result> {
    const { pulse, chunk } = this;
    const progress = (): unknown => (pulse[Beat.Fixture] < 0 || isExcused() ? undefined : pulse.join());
    let cancel = (): void => {};
    const stall = new Promise<never>((_, reject) => {
      cancel = watchForStall(chunk.moveTimeout, progress, () => {
        this.stalledAt = pulse.slice();
        reject(new Stall(tooSlow(chunk.moveTimeout)));
      });
    });
    try {
      return await Promise.race([play, stall]);
    } finally {
      cancel();
      this.drain();
    }
  }

  /** The fault behind an error from `guard`, if a game was in play. */
  blame(error: unknown): Fault | undefined {
    const pulse = this.stalledAt ?? this.pulse;
    if (pulse[Beat.Fixture] < 0) return undefined;
    const step = pulse[Beat.Call] >> 3;
    const call = step === Step.Create ? 'create' : step === Step.RoundEnd ? 'onRoundEnd' : 'choose';
    return this.withOutput({ ...this.locate(pulse), what: whatHappened(error), detail: `It was in ${call}.` });
  }

  withOutput(fault: Fault): Fault {
    const tail = String(this.tails.get(`${fault.fixture} ${fault.entrant}`) ?? '');
    return { ...fault, detail: [fault.detail, tail].filter(Boolean).join('\n') };
  }

  private locate(pulse: Int32Array): Omit<Fault, 'what' | 'detail'> {
    const [dealSet, rotation] = [pulse[Beat.DealSet], pulse[Beat.Rotation]];
    const fixture = this.chunk.batch.fixtures[pulse[Beat.Fixture]];
    const seating = new Seating(fixture);
    seating.arrange(dealSet, rotation);
    return {
      fixture: pulse[Beat.Fixture],
      dealSet,
      game: numberOfGame(fixture, dealSet, rotation),
      round: pulse[Beat.Round],
      entrant: seating.entrantOfSide[(pulse[Beat.Call] & 7) % seating.entrantOfSide.length],
    };
  }

  private print({ stream, text, pulse }: Printed): void {
    process[stream].write(text);
    if (stream === 'stdout' || pulse[Beat.Fixture] < 0) return;
    const { fixture, entrant } = this.locate(pulse);
    const tail = this.tails.get(`${fixture} ${entrant}`) ?? new Tail();
    this.tails.set(`${fixture} ${entrant}`, tail);
    tail.add(Buffer.from(text).toString());
  }

  private drain(): void {
    if (!this.output) return;
    for (let next; (next = receiveMessageOnPort(this.output));) this.print(next.message as Printed);
    this.output.close();
  }
}
