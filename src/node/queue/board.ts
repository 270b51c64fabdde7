// What runs and workers share in Redis. Each run has a BullMQ queue of its own, an inbox, and a lease that it renews.
// Workers write only to a run whose lease stands, so a run that is removed stays removed.
import { QueueKeys } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Chunk, ChunkResult } from '../../core/chunks/batch.js';
import type { Proof } from './proofs.js';

const PREFIX = 'capicu';
const RUNS = `${PREFIX}:runs`;
export const LEASE_MS = 10_000;

/** For every BullMQ object. Its version check needs INFO, which a server may forbid, and prints warnings of its own. */
export const QUEUE_OPTIONS = { prefix: PREFIX, skipVersionCheck: true };

/** A run's call for workers. Other versions read it, and `Presence`, so neither may lose a field. */
export interface Notice {
  readonly id: string;
  readonly version: string;
  readonly host: string;
  readonly pid: number;
}

export type Refusal = 'version' | 'code' | 'access' | 'play';

export interface Presence {
  readonly worker: string;
  readonly version: string;
  /** 0 from a worker that is leaving. */
  readonly threads: number;
  readonly refusal?: Refusal;
  /** What the server answered, if the refusal is `access`, or how a bot differs, if it is `play`. */
  readonly denial?: string;
  readonly host?: string;
  /** The run's jobs that are on its threads. */
  readonly playing?: readonly string[];
  /** Whether it serves other runs too. */
  readonly shared?: boolean;
}

/** A chunk as a job carries it. In place of each bundle's text is the digest of that text. */
export interface Order extends Omit<Chunk, 'bundles'> {
  readonly digests: Readonly<Record<string, string>>;
  /** What a worker must have matched before it plays. */
  readonly proofs?: readonly Proof[];
}

export type Outcome = { readonly result: ChunkResult } | { readonly failure: string };
export type Message =
  | Presence
  | (Outcome & { readonly job: string })
  /** A worker needs the bundle with this digest, and the server lacks it. */
  | { readonly wanted: string }
  /** The answer to an audit. */
  | { readonly gone: readonly string[] };

export const keyOf = (run: string, name: string): string => `${PREFIX}:${run}:${name}`;

const POST = `if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('RPUSH', KEYS[2], ARGV[1]) end`;

// BullMQ's own obliterate takes several steps, between which a worker could write. Finished jobs are never kept.
const REMOVE_LAPSED = `
local run, base = ARGV[1], ARGV[2]
if redis.call('EXISTS', base .. 'lease') == 1 then return 0 end
for _, list in ipairs({'wait', 'active'}) do
  for _, job in ipairs(redis.call('LRANGE', base .. list, 0, -1)) do
    redis.call('DEL', base .. job, base .. job .. ':lock')
  end
end
redis.call('DEL', unpack(KEYS, 2))
redis.call('HDEL', KEYS[1], run)
return 1`;

// A job can be played only if it has its data and is on a list. What is left of any other is removed.
const AUDIT = `
local base, listed, gone = ARGV[1], {}, {}
for list = 1, 2 do
  for _, job in ipairs(redis.call('LRANGE', KEYS[list], 0, -1)) do listed[job] = KEYS[list] end
end
for index = 2, #ARGV do
  local job = ARGV[index]
  if not listed[job] or redis.call('HEXISTS', base .. job, 'data') == 0 then
    if listed[job] then redis.call('LREM', listed[job], 0, job) end
    redis.call('DEL', base .. job, base .. job .. ':lock')
    table.insert(gone, cjson.encode(job))
  end
end
redis.call('RPUSH', KEYS[3], '{"gone":[' .. table.concat(gone, ',') .. ']}')`;

/** Renews a run's lease, and says whether the run was still on the board. */
export async function announce(redis: Redis, notice: Notice): Promise<boolean> {
  const [, added] = await Promise.all([
    redis.set(keyOf(notice.id, 'lease'), '', 'PX', LEASE_MS),
    redis.hset(RUNS, notice.id, JSON.stringify(notice)),
  ]);
  return added === 0;
}

async function removeIfLapsed(redis: Redis, run: string): Promise<boolean> {
  const keys = [RUNS, keyOf(run, 'inbox'), keyOf(run, 'bundles'), ...Object.values(new QueueKeys(PREFIX).getKeys(run))];
  return (await redis.eval(REMOVE_LAPSED, keys.length, ...keys, run, keyOf(run, ''))) === 1;
}

/** `jobs` go too, even if the server has lost the lists that they were on. */
export async function removeRun(redis: Redis, run: string, jobs: readonly string[] = []): Promise<void> {
  const names = ['lease', ...jobs.flatMap((job) => [job, `${job}:lock`])];
  await Promise.all([redis.del(names.map((name) => keyOf(run, name))), removeIfLapsed(redis, run)]);
}

/** The runs under way. What a dead one left is removed in passing. */
export async function liveRuns(redis: Redis): Promise<Notice[]> {
  const notices = (await redis.hvals(RUNS)).map((text) => JSON.parse(text) as Notice);
  const lapsed = await Promise.all(notices.map(({ id }) => removeIfLapsed(redis, id)));
  return notices.filter((_, index) => !lapsed[index]);
}

/**
 * Asks which of `jobs` are gone. The answer comes through the inbox, behind the results of those that were played,
 * so one that is still wanted by then was lost.
 */
export async function audit(redis: Redis, run: string, jobs: readonly string[]): Promise<void> {
  const keys = ['wait', 'active', 'inbox'].map((name) => keyOf(run, name));
  await redis.eval(AUDIT, keys.length, ...keys, keyOf(run, ''), ...jobs);
}

export async function post(redis: Redis, run: string, message: Message): Promise<void> {
  await redis.eval(POST, 2, keyOf(run, 'lease'), keyOf(run, 'inbox'), JSON.stringify(message));
}

const MESSAGES_AT_ONCE = 200;
const WAIT_SECONDS = 5;

/** Waits for messages to a run. It blocks the connection that it is given. */
export async function receive(redis: Redis, run: string): Promise<Message[]> {
  const inbox = keyOf(run, 'inbox');
  const [first, rest] = await Promise.all([redis.blpop(inbox, WAIT_SECONDS), redis.lpop(inbox, MESSAGES_AT_ONCE)]);
  return [...(first?.slice(1) ?? []), ...(rest ?? [])].map((text) => JSON.parse(text) as Message);
}
