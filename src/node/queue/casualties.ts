import { needsCode, type Entrant } from '../../core/chunks/entrant.js';
import type { Batch } from '../../core/chunks/batch.js';
import { matchWords } from '../chunks/commands.js';
import { commandLine } from '../../output/command-words.js';
import type { Order, Presence } from './board.js';

/** The workers that a chunk may lose before its run is failed. */
export const MOST_DEATHS = 3;
const COMMANDS_SHOWN = 3;

const runsCode = ({ players }: Entrant): boolean => players.some(needsCode);

/** The labels of the entrants that run users' code. */
function suspectsIn({ fixtures }: Batch): string[] {
  return [...new Set(fixtures.flatMap(({ entrants }) => entrants.filter(runsCode).map(({ label }) => label)))];
}

function reproduction({ batch: { seed, fixtures }, from, sets }: Order): string {
  const withCode = fixtures.filter(({ entrants }) => entrants.some(runsCode));
  const commands = (withCode.length > 0 ? withCode : fixtures).map((fixture) =>
    commandLine(matchWords(fixture, seed, from, sets)),
  );
  const lines = commands
    .slice(0, COMMANDS_SHOWN)
    .map((command, index) => `${index ? 'Or' : 'To reproduce it'}: ${command}`);
  if (commands.length > COMMANDS_SHOWN) lines.push(`Or likewise for the other ${commands.length - COMMANDS_SHOWN}.`);
  return lines.join('\n');
}

function obituary(dead: readonly Presence[], order: Order, suspects = suspectsIn(order.batch)): string {
  const hosts = [...new Set(dead.map(({ host }) => host))].join(', ');
  const who = `${dead.length} ${dead.length === 1 ? 'worker' : 'workers'} on ${hosts}`;
  const what = suspects.length > 0 ? new Intl.ListFormat('en').format(suspects) : 'built-in strategies';
  return (
    `${who} died or lost touch while playing ${what}. ` +
    `A bot can cause that by using up a machine's memory.\n${reproduction(order)}`
  );
}

/** The workers that fell silent while playing chunks that nobody has finished since. */
export class Casualties {
  private readonly dead = new Map<string, Presence>();
  /** The suspects that have come through a chunk. */
  private readonly proven = new Set<string>();

  /** `orderOf` gives a job's order for as long as it is unfinished. */
  constructor(private readonly orderOf: (job: string) => Order | undefined) {}

  /** One that is heard from again was only cut off. */
  revive(worker: string): void {
    this.dead.delete(worker);
  }

  /** Notes a chunk that has been finished. */
  acquit({ batch }: Order): void {
    for (const label of suspectsIn(batch)) this.proven.add(label);
    for (const [worker, last] of this.dead) if (this.ordersOf(last).length === 0) this.dead.delete(worker);
  }

  /** Notes a worker's last words. If that is one death too many, says why the run must fail. */
  bury(last: Presence): string | undefined {
    const orders = this.ordersOf(last);
    if (orders.length > 0) this.dead.set(last.worker, last);
    for (const order of orders) {
      const victims = this.diedOn((other) => other === order);
      if (victims.length >= MOST_DEATHS) return obituary(victims, order);
      // A bot that never gets through a chunk ends all the workers at once, each on a chunk of its own.
      const victimsOf = (label: string): Presence[] =>
        this.diedOn(({ batch }) => suspectsIn(batch).includes(label)).filter(({ shared }) => !shared);
      const guilty = suspectsIn(order.batch).filter(
        (label) => !this.proven.has(label) && victimsOf(label).length >= MOST_DEATHS,
      );
      if (guilty.length > 0) return obituary(victimsOf(guilty[0]), order, guilty);
    }
    return undefined;
  }

  /** What became of them, if there are any. */
  get account(): string | undefined {
    const dead = [...this.dead.values()];
    const orders = dead.flatMap((last) => this.ordersOf(last));
    const suspects = [...new Set(orders.flatMap(({ batch }) => suspectsIn(batch)))];
    const order = orders.find(({ batch }) => suspectsIn(batch).length > 0) ?? orders.at(0);
    return order && obituary(dead, order, suspects);
  }

  private ordersOf({ playing = [] }: Presence): Order[] {
    return playing.flatMap((job) => this.orderOf(job) ?? []);
  }

  private diedOn(test: (order: Order) => boolean): Presence[] {
    return [...this.dead.values()].filter((last) => this.ordersOf(last).some(test));
  }
}
