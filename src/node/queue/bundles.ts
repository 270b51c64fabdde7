// Code and models travel apart from jobs, under the digest of their text, and only when a worker asks for them.
// Each run keeps its own in one Redis hash, so that they end with it and no other run depends on them.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../../core/text/errors.js';
import type { Bundles } from '../../core/chunks/entrant.js';
import { keyOf, post, type Order } from './board.js';
import { isRefusal } from './connection.js';

const CACHE_CHARACTERS = 256_000_000;
/** Workers of other versions also clear away dead runs, and may not know of this key. */
const KEPT_SECONDS = 60;
const MOST_HANG_UPS = 4;
const FIRST_WAIT_MS = 10;
const LONGEST_WAIT_MS = 250;

type Digests = Order['digests'];

// A strategy's own hash will not do: it leaves out the packages in its bundle.
const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

/** A run's side. */
export class BundleSender {
  /** By text. Chunks share the very same strings, so a look-up reads none of it. */
  private readonly digests = new Map<string, string>();
  private readonly sending = new Set<string>();
  /** By digest, how often in a row the server has cut its sending short. */
  private readonly hangUps = new Map<string, number>();
  private readonly key: string;

  constructor(
    private readonly redis: Redis,
    run: string,
    private readonly closing: AbortSignal,
    /** It is given a sentence without its subject, the server. */
    private readonly fail: (why: string) => void,
  ) {
    this.key = keyOf(run, 'bundles');
  }

  offer(bundles: Bundles): Digests {
    for (const text of Object.values(bundles)) if (!this.digests.has(text)) this.digests.set(text, digestOf(text));
    return Object.fromEntries(Object.entries(bundles).map(([hash, text]) => [hash, this.digests.get(text)!]));
  }

  /** Puts a bundle on the server, unless it is there or on its way. Says whether it did. */
  async send(digest: string): Promise<boolean> {
    const [text] = [...this.digests].find(([, known]) => known === digest) ?? [];
    if (text === undefined || this.sending.has(digest)) return false;
    this.sending.add(digest);
    try {
      if ((await this.redis.hexists(this.key, digest)) || this.closing.aborted) return false;
      return await this.upload(digest, text);
    } finally {
      this.sending.delete(digest);
    }
  }

  /**
   * A server answers a command that is over its limit by hanging up. So each goes on a connection of its own, which
   * does not come back to send it again.
   */
  private async upload(digest: string, text: string): Promise<boolean> {
    const line = this.redis.duplicate({ lazyConnect: true, retryStrategy: () => null }).on('error', () => {});
    const hangUp = (): void => line.disconnect();
    this.closing.addEventListener('abort', hangUp);
    let wasReached = false;
    try {
      await line.connect();
      wasReached = true;
      await Promise.all([line.hset(this.key, digest, text), line.expire(this.key, KEPT_SECONDS)]);
      this.hangUps.delete(digest);
      return true;
    } catch (error) {
      if (isRefusal(error) && !/Protocol error/.test(messageOf(error))) throw error;
      if (wasReached) this.noteHangUp(digest, text);
      return false;
    } finally {
      this.closing.removeEventListener('abort', hangUp);
      hangUp();
    }
  }

  private noteHangUp(digest: string, text: string): void {
    const times = (this.hangUps.get(digest) ?? 0) + 1;
    this.hangUps.set(digest, times);
    if (times < MOST_HANG_UPS) return;
    const megabytes = Math.ceil(Buffer.byteLength(text) / 2 ** 20);
    this.fail(
      `hangs up whenever it is sent the run's code or model of about ${megabytes} MB, which is over its ` +
        `client-query-buffer-limit or proto-max-bulk-len. Raise it, as in: CONFIG SET client-query-buffer-limit ${2 * megabytes}mb`,
    );
  }

  /** Drops those that none of `orders` needs, since a run that trains makes model after model. */
  async keepOnly(orders: readonly Order[]): Promise<void> {
    const needed = new Set(orders.flatMap(({ digests }) => Object.values(digests)));
    const spent = [...this.digests].filter(([, digest]) => !needed.has(digest));
    for (const [text] of spent) this.digests.delete(text);
    await Promise.all([
      ...spent.map(([, digest]) => this.redis.hdel(this.key, digest)),
      this.redis.expire(this.key, KEPT_SECONDS),
    ]);
  }
}

/** Checked texts by digest, which a worker keeps from run to run. */
export type BundleCache = LRUCache<string, string>;

export function newBundleCache(): BundleCache {
  return new LRUCache({ maxSize: CACHE_CHARACTERS, sizeCalculation: (text) => text.length + 1 });
}

/** A worker's side, for one run. */
export class BundleFetcher {
  private readonly fetching = new Map<string, Promise<string>>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly redis: Redis,
    private readonly run: string,
    private readonly cache: BundleCache,
  ) {}

  async fetch(digests: Digests): Promise<Bundles> {
    const entries = Object.entries(digests).map(async ([hash, digest]) => [hash, await this.textOf(digest)]);
    return Object.fromEntries(await Promise.all(entries)) as Bundles;
  }

  stop(): void {
    this.stopping.abort();
  }

  private textOf(digest: string): string | Promise<string> {
    const known = this.cache.get(digest) ?? this.fetching.get(digest);
    if (known !== undefined) return known;
    const text = this.download(digest).finally(() => this.fetching.delete(digest));
    this.fetching.set(digest, text);
    return text;
  }

  private async download(digest: string): Promise<string> {
    const key = keyOf(this.run, 'bundles');
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      // A break in the connection is waited out. A refusal is the shift's to report.
      const text = await this.redis
        .hget(key, digest)
        .catch((error) => (isRefusal(error) ? Promise.reject(error) : null));
      if (text !== null && digestOf(text) === digest) {
        this.cache.set(digest, text);
        return text;
      }
      // If either is lost, the next turn does it again.
      if (text !== null) this.redis.hdel(key, digest).catch(() => {});
      post(this.redis, this.run, { wanted: digest }).catch(() => {});
      await sleep(wait, undefined, { signal: this.stopping.signal });
    }
  }
}
