// A link holds the work as deflated JSON, after the # that a browser never sends to a server.
import * as v from 'valibot';
import { WORK, type Work } from './work.js';

const FORMAT = 1;
const MAX_LINK_LENGTH = 50_000;
const MAX_BYTES = 200_000;
const DAMAGED = 'It is damaged, or was cut short. Ask for it again.';
const TOO_LONG = 'It holds more than a link may. Ask for the playbook as a file.';

export async function linkTo(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify({ format: FORMAT, ...work })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  if (json.size > MAX_BYTES || base64.length > MAX_LINK_LENGTH)
    throw new Error('This is too long for a link. Save the playbook, and send the file.');
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return new URL(`#/lab/${data}`, location.href).href;
}

/** Nothing, as soon as it outgrows the limit: a few bytes can inflate to very many. */
async function inflated(data: string): Promise<string | undefined> {
  const packed = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= MAX_BYTES;) {
    const { value } = await reader.read();
    if (!value) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** `data` is what follows `#/lab/`. */
export async function workIn(data: string): Promise<Work> {
  if (data.length > MAX_LINK_LENGTH) throw new Error(TOO_LONG);
  // A link at the end of a sentence often takes the punctuation with it.
  const value: unknown = await inflated(data.replace(/[.,;:!?)]{1,3}$/, ''))
    .then((json) => (json === undefined ? undefined : JSON.parse(json)))
    .catch(() => null);
  if (value === undefined) throw new Error(TOO_LONG);
  if (!v.is(v.object({ format: v.number() }), value)) throw new Error(DAMAGED);
  if (value.format > FORMAT) throw new Error('A later capicu made it. Upgrade capicu.');
  const { success, output } = v.safeParse(WORK, value);
  if (!success) throw new Error(DAMAGED);
  return output;
}
