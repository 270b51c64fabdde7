// What `capicu play` offers, described once for the server and for an export.
import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, extname, join, resolve, sep } from 'node:path';
import { writtenRules, type Rules } from '../../core/rules/rules.js';
import { InputError } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import { isMapping } from '../../core/text/values.js';
import type { Manifest } from '../../web/manifest.js';
import { builtFile } from '../files/installation.js';
import { recordsIn } from '../files/records.js';

export type Resource = { readonly file: string } | { readonly text: string };

/** By address from the page's folder. */
export type Site = ReadonlyMap<string, Resource>;

export interface GuestCode {
  readonly label: string;
  readonly description?: string;
  readonly code: string;
}

export const PAGE = 'index.html';
const RECORDS = 'records.jsonl';
/** A browser holds the whole file in memory. */
const MAX_RECORDS_MB = 500;

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.jsonl': 'application/jsonl',
  '.md': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

export function contentType(address: string): string {
  return TYPES[extname(address)] ?? 'application/octet-stream';
}

/** The files under `folder`, as addresses from it. */
export function addressesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => name.replaceAll(sep, '/'));
}

/** Reads the first record alone, so that a large file opens at once. The page checks the others as it shows them. */
export async function checkRecords(file: string): Promise<void> {
  const stats = await stat(file).catch(() => undefined);
  if (stats && !stats.isFile() && !stats.isDirectory()) {
    throw new InputError(`Cannot show ${file}: it is a pipe or a device. Save the records to a file, and name that.`);
  }
  if (stats && stats.size > MAX_RECORDS_MB * 1e6) {
    const fix = 'Each line is a game, so copy some lines to another file, or record fewer with --record N.';
    throw new InputError(`${file} is larger than the table's limit of ${MAX_RECORDS_MB} MB. ${fix}`);
  }
  for await (const { value, place } of recordsIn(file)) {
    if (isMapping(value) && findName('rounds', Object.keys(value))) return;
    throw new InputError(`${place}: This is not a game record, which has rounds. A run writes them with --record N.`);
  }
}

export function describeSite(guests: readonly GuestCode[], records?: string, rules?: Rules, busyPort?: number): Site {
  const folder = builtFile('web');
  const site = new Map<string, Resource>(addressesIn(folder).map((name) => [name, { file: join(folder, name) }]));
  if (records !== undefined) site.set(RECORDS, { file: resolve(records) });
  const manifest: Manifest = {
    rules: rules && writtenRules(rules),
    records: records === undefined ? undefined : { name: basename(records), url: RECORDS },
    busyPort,
    guests: guests.map(({ label, description, code }) => {
      // Named by its content, so that no cache can answer with an earlier export's bot.
      const url = `guests/${createHash('sha256').update(`${label}\n${code}`).digest('hex').slice(0, 12)}.js`;
      site.set(url, { text: code });
      return { label, description, url };
    }),
  };
  return site.set('table.json', { text: `${JSON.stringify(manifest, null, 2)}\n` });
}
