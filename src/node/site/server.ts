import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '../../core/text/errors.js';
import { contentType, PAGE, type Site } from './site.js';

const LOOPBACK = '127.0.0.1';
/** A browser keeps saved games by origin, so the table stays at one port where it can. */
export const USUAL_PORT = 6655;
/** Another site may point a name of its own at this machine. Any port will do, since a tunnel changes it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = {
  'Cache-Control': 'no-cache',
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { ...HEADERS, 'Content-Type': 'text/plain; charset=utf-8', Allow: 'GET, HEAD' });
  response.end(`${reason}\n`);
}

async function answer(
  site: Site,
  { method, url = '/', headers }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!OWN_HOST.test(headers.host ?? '')) return refuse(response, 403, `Open the table at ${LOOPBACK} or localhost.`);
  if (method !== 'GET' && method !== 'HEAD') return refuse(response, 405, 'The table only serves files.');
  const address = url.split('?')[0].slice(1) || PAGE;
  const resource = site.get(address);
  if (!resource) return refuse(response, 404, 'The table has no such file.');
  const head = { ...HEADERS, 'Content-Type': contentType(address) };
  if ('text' in resource) return void response.writeHead(200, head).end(resource.text);
  // Opened before the status is sent, since the file may have gone.
  const file = await open(resource.file);
  response.writeHead(200, head);
  if (method === 'GET') return pipeline(file.createReadStream(), response);
  response.end();
  await file.close();
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), 'listening');
}

function portFault(port: number, error: unknown): InputError {
  const causes: Record<string, string> = { EADDRINUSE: 'it is in use', EACCES: 'the system does not allow it' };
  const cause = causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new InputError(`Cannot serve on port ${port}: ${cause}. Name another with --port N, or leave --port out.`);
}

/**
 * Serves a site to this machine alone, until the process ends. With no `port`, it takes the usual one, or else a free
 * one and tells `describe` which was busy.
 */
export async function serve(describe: (busyPort?: number) => Site, port?: number): Promise<URL> {
  const server = createServer();
  const busyPort = await listen(server, port ?? USUAL_PORT).then(
    () => undefined,
    (error: unknown) =>
      port === undefined ? listen(server, 0).then(() => USUAL_PORT) : Promise.reject(portFault(port, error)),
  );
  const site = describe(busyPort);
  server.on('request', (request, response) => {
    answer(site, request, response).catch(() =>
      response.headersSent ? response.destroy() : refuse(response, 404, 'That file can no longer be read.'),
    );
  });
  return new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}
