import { isIP } from 'node:net';
import { Redis, ReplyError } from 'ioredis';
import { messageOf, RunError } from '../../core/text/errors.js';
import { readServerAddress, withoutPassword } from './url.js';

const CONNECT_MS = 4000;
const FAREWELL_MS = 2000;
export const RETRY_MS = 250;

/** Settles as `work` does, or fails after `ms`. */
function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('it did not answer')), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Tidies up if the server allows. One that has gone must not keep a process from ending. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await within(FAREWELL_MS, work).catch(() => {});
}

const PERMISSIONS = '~capicu:* +@read +@write +@scripting +@connection';
/** From what a server, or the way to it, may answer, to the fix. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [
    /WRONGPASS|NOAUTH/,
    'Check the user and password, which may have changed, and start again with redis://USER:PASSWORD@HOST.',
  ],
  [
    /NOPERM|ACL failure|user executing the script/,
    `The Redis user lacks a permission. Grant them with: ACL SETUSER USER ${PERMISSIONS}`,
  ],
  [/OOM/, 'Free some of its memory, or raise its maxmemory.'],
  [/READONLY/, 'Use the primary server, not a replica.'],
  [/LOADING|BUSY/, 'Try again when it is ready.'],
  [/certificate/i, 'To trust a private certificate, name its file in NODE_EXTRA_CA_CERTS.'],
  [/DB index/, 'Check the database number.'],
];
const UNREACHED = 'Check that Redis or Valkey is running there, and use rediss:// if, and only if, it expects TLS.';

/** `reason` as a sentence's end, and then its fix if one is known. */
export function withFix(reason: string, otherwise = ''): string {
  return `${reason}. ${FIXES.find(([answer]) => answer.test(reason))?.[1] ?? otherwise}`.trimEnd();
}

/** Whether the server answered no. A broken connection mends itself, and a server that is loading will be ready. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ReplyError && !/^(LOADING|BUSY) /.test(messageOf(error));
}

/** Why a server failed, without the password, which some servers repeat. */
export function reasonOf(error: unknown, { options: { password } }: Redis): string {
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error).trim();
  return (password ? reason.replaceAll(password, '...') : reason).replace(/ script: \w+, on @user_script.*|\.$/, '');
}

/** A connection that fails at once if it cannot be made, and once made waits out any break. */
export async function connect(url: string): Promise<Redis> {
  const { secure, password, ...address } = readServerAddress(url, 'queue');
  const redis = new Redis({
    ...address,
    password: password || process.env.CAPICU_QUEUE_PASSWORD,
    tls: secure ? { servername: isIP(address.host) ? undefined : address.host } : undefined,
    lazyConnect: true,
    enableReadyCheck: false, // it needs INFO
    keepAlive: 5000,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
  });
  // A failed connect() says only that the connection closed, and a refused database number does not fail it.
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    await within(CONNECT_MS, redis.connect());
    if (cause) throw cause;
    return redis;
  } catch (error) {
    redis.disconnect();
    throw unusable(url, cause ?? error, redis);
  }
}

export function unusable(url: string, error: unknown, redis: Redis): RunError {
  const answer = withFix(reasonOf(error, redis), error instanceof ReplyError ? '' : UNREACHED);
  return new RunError(`Cannot use the queue at ${withoutPassword(url)}: ${answer}`);
}
