import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { capicu, scratch, startCapicu } from '../support/cli.js';
import { serveFolder, serveTable } from '../support/table.js';

const BOT = "export default { description: 'Plays first', create: () => ({ choose: (view) => view.move(0) }) };";

async function withRecords(files = {}) {
  const cwd = scratch({ 'bot.js': BOT, ...files });
  await capicu('match greedy random --games 4 --record 4 --no-report --out run', cwd);
  return cwd;
}

async function served(args, cwd = scratch()) {
  const table = await serveTable(args, cwd);
  onTestFinished(async () => void (await table.stop()));
  return table;
}

/** Sends the path as it is written, which fetch would tidy. */
async function statusOf(url, options) {
  const [response] = await once(request(url, options).end(), 'response');
  return response.resume().statusCode;
}

const manifestAt = async (url) => (await fetch(`${url}table.json`)).json();
const guestOf = (site) => JSON.parse(readFileSync(join(site, 'table.json'), 'utf8')).guests[0].url;
const refusal = (message) => ({ status: 2, stdout: '', stderr: expect.stringMatching(message) });

describe('the server', () => {
  test('prints its address alone, serves the page under a strict policy, and ends quietly at Ctrl-C', async () => {
    const { url, output, stop } = await served([]);
    const page = await fetch(`${url}?seed=3`);
    expect(await page.text()).toMatch(/^<!doctype html>/i);
    expect(Object.fromEntries(page.headers)).toMatchObject({
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': expect.stringContaining("default-src 'self'"),
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-cache',
    });
    expect(await manifestAt(url)).toEqual({ guests: [] });
    expect(await stop()).toBe(0);
    expect(output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
    expect(output.stderr).toBe('The table is ready. Press Ctrl-C to stop.\n');
  });

  test('serves only its own files, to its own host, for reading', async () => {
    const { url } = await served(['run/games.jsonl', '--with', './bot.js'], await withRecords());
    for (const path of [
      '/bot.js',
      '/run/games.jsonl',
      '/../game.js',
      '/%2e%2e/src/game.js',
      '/guests/',
      '//index.html',
    ]) {
      expect(await statusOf(url, { path }), path).toBe(404);
    }
    expect(await statusOf(url, { method: 'POST' })).toBe(405);
    expect(await statusOf(url, { headers: { host: 'localhost.example' } })).toBe(403);
    expect(await statusOf(url, { method: 'HEAD', headers: { host: 'localhost:80' } })).toBe(200);
  });

  test('gives the records as they are, and outlives their file', async () => {
    const cwd = await withRecords();
    const file = join(cwd, 'run/games.jsonl');
    const { url } = await served([file], cwd);
    const { records } = await manifestAt(url);
    expect(records.name).toBe('games.jsonl');
    expect(await (await fetch(url + records.url)).text()).toBe(readFileSync(file, 'utf8'));
    rmSync(file);
    expect(await statusOf(url + records.url, {})).toBe(404);
    expect(await statusOf(url, {})).toBe(200);
  });

  test('says when its port is in use', async () => {
    const { port } = new URL((await served([])).url);
    expect(await capicu(`play --no-open --port ${port}`)).toMatchObject(
      refusal(`port ${port}: it is in use.*--port N`),
    );
  });

  test('takes another port when the usual one is busy, and says so, and that no browser starts', async () => {
    const tables = [0, 1].map(() => startCapicu('play', scratch(), { env: { PATH: '', BROWSER: 'false' } }));
    const said = ['', ''];
    tables.forEach(({ child }, index) => child.stderr.on('data', (text) => (said[index] += text)));
    const urls = await Promise.all(tables.map(async ({ child }) => (await once(child.stdout, 'data'))[0].trim()));
    onTestFinished(() => tables.forEach(({ child }) => child.kill()));
    expect(urls[0]).not.toBe(urls[1]);
    for (const url of urls) {
      expect((await manifestAt(url)).busyPort).toBe(url.includes(':6655/') ? undefined : 6655);
    }
    for (const [index, url] of urls.entries())
      await expect.poll(() => said[index], { timeout: 20_000 }).toContain(`No browser would start. Open ${url}`);
  });
});

describe('the command line', () => {
  test.each([
    'run/games.jsonl --with ./bot.js expert greedy=./bot.js',
    '--with ./bot.js expert greedy=./bot.js run/games.jsonl',
    '--with=./bot.js run/games.jsonl --with expert --with greedy=./bot.js',
  ])('%s names the records and three guests', async (line) => {
    const { records, guests } = await manifestAt((await served(line.split(' '), await withRecords())).url);
    expect(records.name).toBe('games.jsonl');
    expect(guests.map(({ label }) => label)).toEqual(['./bot.js', 'expert (guest)', 'greedy (guest)']);
    expect(guests[0].description).toBe('Plays first');
  });

  test('passes on the rules that it is given', async () => {
    const args = ['--preset', 'fives', '--rule', 'target=150', '--bonus', 'double-out=50 on out if double'];
    const { stdout } = await capicu(['rules', '--json', ...args]);
    expect((await manifestAt((await served(args)).url)).rules).toEqual(JSON.parse(stdout));
  });

  test.each([
    ['lost.jsonl', /Cannot read lost\.jsonl: there is no such file/],
    ['run', /it is a folder\. Did you mean run.games\.jsonl/],
    ['empty.jsonl', /holds no game records/],
    ['notes.txt', /notes\.txt, line 1: This is not JSON/],
    ['settings.json', /settings\.json, line 1: This is not a game record/],
    ['huge.jsonl', /limit of 500 MB/],
    ['./bot.js', /is a strategy.*Put --with before it/],
    ['a.jsonl --with greedy b.jsonl', /one file of records/],
    ['--port 70000', /--port must be a whole number from 0 to 65,535/],
    ['--port 1 --port 2', /--port is given more than once/],
    ['--preset five', /Did you mean fives/],
    ['--export site --port 0', /Leave out --port, or --export/],
  ])('refuses %s', async (line, message) => {
    const cwd = scratch({
      'run/games.jsonl': '',
      'empty.jsonl': '\n',
      'notes.txt': 'Hello',
      'settings.json': '{"a": 1}',
      'huge.jsonl': '',
    });
    truncateSync(join(cwd, 'huge.jsonl'), 500_000_001);
    expect(await capicu(`play --no-open ${line}`, cwd)).toMatchObject(refusal(message));
  });
});

describe('--export', () => {
  test('writes what the server serves', async () => {
    const cwd = await withRecords();
    const args = ['run/games.jsonl', '--with', './bot.js'];
    expect(await capicu(['play', ...args, '--export', 'out/site'], cwd)).toMatchObject({ status: 0, stdout: '' });
    const [table, folder] = [await served(args, cwd), await serveFolder(join(cwd, 'out/site'))];
    onTestFinished(folder.stop);
    const { files } = JSON.parse(readFileSync(join(cwd, 'out/site/capicu-export.json'), 'utf8'));
    expect(files).toEqual(
      expect.arrayContaining(['index.html', 'licenses.md', 'records.jsonl', guestOf(join(cwd, 'out/site'))]),
    );
    for (const address of files) {
      const [live, copied] = await Promise.all(
        [table, folder].map(async ({ url }) => (await fetch(url + address)).text()),
      );
      expect(copied, address).toBe(live);
      expect(copied, address).not.toContain(cwd);
    }
  });

  test("replaces an earlier export, and keeps the user's files", async () => {
    const cwd = await withRecords();
    await capicu('play run/games.jsonl --with ./bot.js --export site', cwd);
    const guest = guestOf(join(cwd, 'site'));
    writeFileSync(join(cwd, 'site/CNAME'), 'mine');
    expect(await capicu('play site/records.jsonl --export site', cwd)).toMatchObject({ status: 0 });
    expect(readFileSync(join(cwd, 'site/records.jsonl'))).toEqual(readFileSync(join(cwd, 'run/games.jsonl')));
    expect(existsSync(join(cwd, 'site', guest))).toBe(false);
    writeFileSync(join(cwd, 'site', guest), 'mine');
    expect(await capicu('play --with ./bot.js --export site', cwd)).toMatchObject(refusal(/would overwrite/));
    for (const name of ['CNAME', guest]) expect(readFileSync(join(cwd, 'site', name), 'utf8')).toBe('mine');
  });

  test('does not write through a link', async () => {
    const cwd = scratch({ 'mine.json': 'mine' });
    await capicu('play --export site', cwd);
    rmSync(join(cwd, 'site/table.json'));
    symlinkSync('../mine.json', join(cwd, 'site/table.json'));
    expect(await capicu('play --export site', cwd)).toMatchObject({ status: 0 });
    expect(readFileSync(join(cwd, 'mine.json'), 'utf8')).toBe('mine');
  });

  test('refuses a folder that is no export, and a file', async () => {
    const cwd = scratch({ 'site/index.html': 'mine' });
    expect(await capicu('play --export site', cwd)).toMatchObject(refusal(/not an earlier export\. Name a new/));
    expect(await capicu('play --export site/index.html', cwd)).toMatchObject(refusal(/a file is in the way/));
    expect(readdirSync(join(cwd, 'site'))).toEqual(['index.html']);
    expect(readFileSync(join(cwd, 'site/index.html'), 'utf8')).toBe('mine');
  });
});
