import type { Redis } from 'ioredis';
import { LEASE_MS } from './board.js';

const FIX = 'To stop that, give it more memory, or run: CONFIG SET maxmemory-policy noeviction';

/** Warns a run, once, of a server that evicts keys. */
export class EvictionWatch {
  private hasWarned = false;
  private renewedAt = performance.now();
  /** When the connection last broke or the lease lapsed, either of which explains lost keys. */
  private brokeAt = -Infinity;

  /** `warn` is given a sentence without its subject, the server. */
  constructor(private readonly warn: (what: string) => void) {}

  /** A server need not let its user ask. */
  async askPolicy(redis: Redis): Promise<void> {
    const [, policy] = /^maxmemory_policy:(?!noeviction)(\S+)/m.exec(await redis.info('memory').catch(() => '')) ?? [];
    if (policy) this.warnOnce(`evicts keys when it is full (${policy}), and chunks must then be played again`);
  }

  noteBreak(): void {
    this.brokeAt = performance.now();
  }

  noteRenewal(): void {
    if (performance.now() - this.renewedAt > LEASE_MS / 2) this.noteBreak();
    this.renewedAt = performance.now();
  }

  noteLoss(): void {
    const now = performance.now();
    if (now - this.renewedAt > LEASE_MS / 2 || now - this.brokeAt < LEASE_MS) return;
    this.warnOnce("lost some of this run's keys, which were sent again. It may evict keys when it is full");
  }

  private warnOnce(what: string): void {
    if (!this.hasWarned) this.warn(`${what}. ${FIX}`);
    this.hasWarned = true;
  }
}
