import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { array, object, parse, string } from 'valibot';
import { InputError } from '../../core/text/errors.js';
import { fileFault } from '../files/files.js';
import { addressesIn, type Resource, type Site } from './site.js';

/** Lists what an export wrote, so that the next replaces that and nothing else. */
const INVENTORY = 'capicu-export.json';
const LISTING = object({ files: array(string()) });

function listedIn(folder: string): string[] {
  try {
    return parse(LISTING, JSON.parse(readFileSync(join(folder, INVENTORY), 'utf8'))).files;
  } catch {
    throw new InputError(`${folder} holds other files, and is not an earlier export. Name a new or empty folder.`);
  }
}

/** What is left of an earlier export to `folder`. */
function earlierFiles(folder: string): string[] {
  if (readdirSync(folder).length === 0) return [];
  const listed = listedIn(folder);
  return addressesIn(folder).filter((address) => listed.includes(address));
}

/** By a rename, so that a link in the file's place is replaced and not written through. */
function put(resource: Resource, path: string): void {
  const part = `${path}.${process.pid}.part`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(part, 'text' in resource ? resource.text : readFileSync(resource.file));
    renameSync(part, path);
  } finally {
    rmSync(part, { force: true });
  }
}

function write(site: Site, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const earlier = earlierFiles(folder);
  const addresses = [...site.keys()];
  const taken = addresses.find((address) => !earlier.includes(address) && existsSync(join(folder, address)));
  if (taken)
    throw new InputError(`The export would overwrite ${join(folder, taken)}. Move it, or name another folder.`);
  for (const address of earlier) if (!site.has(address)) rmSync(join(folder, address));
  // Listed first, so that an export that is cut short can be run again.
  writeFileSync(join(folder, INVENTORY), `${JSON.stringify({ files: addresses }, null, 2)}\n`);
  for (const [address, resource] of site) put(resource, join(folder, address));
}

/** Writes `site` as static files, into a folder that is new, empty or an earlier export. */
export function exportSite(site: Site, folder: string): void {
  try {
    write(site, folder);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Cannot export to ${folder}: ${fileFault(error)}.`);
  }
}
