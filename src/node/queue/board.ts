// What runs and workers share in Redis. Each run has a BullMQ queue of its own, an inbox, and a lease that it renews.
// Workers write only to a run whose lease stands, so a run that is removed stays removed.
import { QueueKeys } from 'bullmq';
import type { Redis } from 'ioredis';
import type { ChunkResult } from '../chunks/batch.js';

export const PREFIX = 'capicu';
const RUNS = `${PREFIX}:runs`;
const LEASE_MS = 10_000;

/** A run's call for workers. Other versions read it, and `Presence`, so neither may lose a field. */
export interface Notice {
  readonly id: string;
  readonly version: string;
  readonly host: string;
  readonly pid: number;
}

export type Refusal = 'version' | 'code';

export interface Presence {
  readonly worker: string;
  readonly version: string;
  /** 0 from a worker that is leaving. */
  readonly threads: number;
  readonly refusal?: Refusal;
}

export type Outcome = { readonly result: ChunkResult } | { readonly failure: string };
export type Message = Presence | (Outcome & { readonly job: string });

const keyOf = (run: string, name: string): string => `${PREFIX}:${run}:${name}`;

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

export async function announce(redis: Redis, notice: Notice): Promise<void> {
  await Promise.all([
    redis.set(keyOf(notice.id, 'lease'), '', 'PX', LEASE_MS),
    redis.hset(RUNS, notice.id, JSON.stringify(notice)),
  ]);
}

async function removeIfLapsed(redis: Redis, run: string): Promise<boolean> {
  const keys = [RUNS, keyOf(run, 'inbox'), ...Object.values(new QueueKeys(PREFIX).getKeys(run))];
  return (await redis.eval(REMOVE_LAPSED, keys.length, ...keys, run, keyOf(run, ''))) === 1;
}

export async function removeRun(redis: Redis, run: string): Promise<void> {
  await Promise.all([redis.del(keyOf(run, 'lease')), removeIfLapsed(redis, run)]);
}

/** The runs under way. What a dead one left is removed in passing. */
export async function liveRuns(redis: Redis): Promise<Notice[]> {
  const notices = (await redis.hvals(RUNS)).map((text) => JSON.parse(text) as Notice);
  const lapsed = await Promise.all(notices.map(({ id }) => removeIfLapsed(redis, id)));
  return notices.filter((_, index) => !lapsed[index]);
}

/** Those of `jobs` that the server does not have. */
export async function missingJobs(redis: Redis, run: string, jobs: readonly string[]): Promise<string[]> {
  const found = await Promise.all(jobs.map((job) => redis.exists(keyOf(run, job))));
  return jobs.filter((_, index) => !found[index]);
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
