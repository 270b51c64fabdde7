// A checkpoint file that is a line of JSON with its format and hash, and then its bytes.
import { checkFormat, fieldsOf, hashOf, unusable } from './checkpoint-file.js';
import type { RunFolder } from './folder.js';

export function writeSealed(folder: RunFolder, name: string, format: number, bytes: Uint8Array): Promise<void> {
  return folder.writeAfterLogs(name, [`${JSON.stringify({ format, sha256: hashOf(bytes) })}\n`, bytes]);
}

export function readSealed(folder: RunFolder, name: string, known: number): Buffer | undefined {
  const file = folder.read(name);
  if (!file) return undefined;
  const start = file.indexOf('\n'.charCodeAt(0)) + 1;
  const { format, sha256 } = fieldsOf(file.subarray(0, start));
  checkFormat(folder, name, format, known);
  const bytes = Buffer.from(file.subarray(start));
  if (sha256 !== hashOf(bytes)) throw unusable(folder, name, 'is damaged');
  return bytes;
}
