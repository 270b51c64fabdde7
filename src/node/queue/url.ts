import { InputError } from '../../core/text/errors.js';

/** A server's URL as it may be shown or saved. It need not be well formed: all that could be a password goes. */
export function withoutPassword(url: string): string {
  const [scheme] = /^[a-z]+:\/\//i.exec(url) ?? [''];
  const rest = url.slice(scheme.length);
  const end = rest.lastIndexOf('@');
  const login = rest.slice(0, Math.max(end, 0));
  // Without a colon, what comes before the @ may be a password in the user's place.
  const user = scheme ? (/^([\w.-]+):/.exec(login)?.[1] ?? '') : '';
  const [server] = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?(\/\d*)?(?=$|[?#])/i.exec(rest.slice(end + 1)) ?? [];
  return `${scheme}${user && `${user}@`}${scheme && server && !login.includes('?') ? server : '...'}`;
}

interface ServerAddress {
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly secure: boolean;
  readonly username: string;
  readonly password: string;
}

const REDIS_PORT = 6379;

function parse(text: string): ServerAddress | undefined {
  try {
    const { protocol, hostname, port, pathname, search, hash, username, password } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !hostname || search || hash || !/^(\/\d{0,9})?$/.test(pathname)) return;
    return {
      host: hostname.replace(/^\[|\]$/g, ''),
      port: port ? Number(port) : REDIS_PORT,
      db: Number(pathname.slice(1)),
      secure: protocol === 'rediss:',
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
    };
  } catch {
    return undefined; // the parser's own error holds the password
  }
}

/** The parts of a Redis URL. A bad one is never quoted, since any part of it might be the password. */
export function readServerAddress(value: unknown, name: string): ServerAddress {
  const address = typeof value === 'string' ? parse(value) : undefined;
  if (address) return address;
  throw new InputError(
    `${name} must be a URL such as redis://localhost:6379, or in full redis://USER:PASSWORD@HOST:PORT/DATABASE, ` +
      'with rediss:// for TLS. In a password, write / as %2F, ? as %3F, # as %23 and % as %25.',
  );
}

/** A Redis URL, checked and as it was given. */
export function readQueueUrl(value: unknown, name: string): string {
  readServerAddress(value, name);
  return value as string;
}
