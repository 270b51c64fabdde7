import { isIP } from 'node:net';
import { Redis } from 'ioredis';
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

function advice(reason: string): string {
  if (/WRONGPASS|NOAUTH/.test(reason)) return 'Check the user and password: redis://USER:PASSWORD@HOST.';
  if (/certificate/i.test(reason)) return 'To trust a private certificate, name its file in NODE_EXTRA_CA_CERTS.';
  if (/DB index/.test(reason)) return 'Check the database number.';
  return 'Check that Redis or Valkey is running there, and use rediss:// if, and only if, it expects TLS.';
}

/** Why a server failed, without the password, which some servers repeat. */
export function reasonOf(error: unknown, { options: { password } }: Redis): string {
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error).trim();
  return (password ? reason.replaceAll(password, '...') : reason).replace(/\.$/, '');
}

/** A connection that fails at once if it cannot be made, and once made waits out any break. */
export async function connect(url: string): Promise<Redis> {
  const { secure, password, ...address } = readServerAddress(url, 'queue');
  const redis = new Redis({
    ...address,
    password: password || process.env.CAPICU_QUEUE_PASSWORD,
    tls: secure ? { servername: isIP(address.host) ? undefined : address.host } : undefined,
    lazyConnect: true,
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
    throw unusable(url, reasonOf(cause ?? error, redis));
  }
}

export function unusable(url: string, reason: string): RunError {
  return new RunError(`Cannot use the queue at ${withoutPassword(url)}: ${reason}. ${advice(reason)}`);
}
