import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Encoding from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '../../core/text/errors.js';
import { grouped } from '../../core/text/values.js';

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is a file, not a folder',
  EEXIST: 'a file is in the way',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file has reached the largest size allowed',
  ENAMETOOLONG: 'the name is too long',
};

/** Why a file could not be read or written, in plain words. */
export function fileFault(error: unknown): string {
  return FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

let library: typeof Encoding | undefined;

/** Loaded on first use, since most runs read no text. Node's own decoder reads Windows-1252 differently by version. */
export const encoding = (): typeof Encoding =>
  (library ??= createRequire(import.meta.url)('@exodus/bytes/encoding-lite.js') as typeof Encoding);

/** A byte-order mark decides. Without one, what is not UTF-8 is taken as older Windows editors save it. */
export function textOf(bytes: Uint8Array): string {
  return encoding().legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/** A small text file as an editor saved it, with any byte-order mark dropped and its lines ending in `\n`. */
export function readSmallFile(path: string, maxBytes: number): string {
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice()) throw new Error('it is a device, not a file');
    // A pipe has no size until it is read.
    const bytes = stats.size > maxBytes ? undefined : readFileSync(path);
    if (!bytes || bytes.length > maxBytes) throw new Error(`it is larger than the limit of ${grouped(maxBytes)} bytes`);
    return textOf(bytes).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${fileFault(error)}.`);
  }
}
