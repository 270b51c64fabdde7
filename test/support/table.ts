import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILT = [process.execPath, fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url))];
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const MOUNT = '/club/table/';

/**
 * Runs `capicu play`, on any free port unless `args` name one. `command` is what stands for `capicu`.
 * `output` grows as it runs, and `stop` presses Ctrl-C and gives the exit status.
 */
export async function serveTable(args: string[], cwd: string, command: string | string[] = BUILT) {
  const [program, ...first] = [command].flat();
  const port = args.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(program, [...first, 'play', '--no-open', ...port, ...args], { cwd });
  const output = { stdout: '', stderr: '' };
  const closed = once(child, 'close');
  child.stderr.on('data', (text) => (output.stderr += text));
  child.stdout.on('data', (text) => (output.stdout += text));
  await Promise.race([once(child.stdout, 'data'), closed]);
  if (!output.stdout) throw new Error(output.stderr);
  async function stop(): Promise<number | null> {
    child.kill('SIGINT');
    return (await closed)[0];
  }
  return { url: output.stdout.trim(), output, stop };
}

/** A web server that knows nothing of capicu, with `folder` under a path of its own. It lets browsers cache. */
export async function serveFolder(folder: string) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, 'http://127.0.0.1');
    const name = pathname.slice(MOUNT.length) || 'index.html';
    const body = pathname.startsWith(MOUNT) && (await readFile(join(folder, name)).catch(() => undefined));
    const type = TYPES[extname(name) as keyof typeof TYPES] ?? 'application/octet-stream';
    if (body) response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'max-age=600' }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  async function stop(): Promise<void> {
    server.close().closeAllConnections();
    await once(server, 'close');
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${MOUNT}`, stop };
}
