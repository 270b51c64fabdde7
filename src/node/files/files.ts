import { readFileSync, statSync } from 'node:fs';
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

/** The encoding of a file that begins with `bytes`: UTF-8, unless a byte-order mark says UTF-16. */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes); // what older Windows editors save
  }
}

/** A small text file as an editor saved it, with any byte-order mark dropped and its lines ending in `\n`. */
export function readSmallFile(path: string, maxBytes: number): string {
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice()) throw new Error('it is a device, not a file');
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${grouped(maxBytes)} bytes`);
    return decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${fileFault(error)}.`);
  }
}
