import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { grouped } from '../common/words.js';
import type { Work } from './work.js';

const MAX_FILE_BYTES = 1_000_000;

/** A playbook to start from. Its text is fetched when it is chosen. */
export interface Starter {
  readonly name: string;
  load(): Promise<string>;
}

function starters(files: Record<string, () => Promise<string>>, suffix = ''): Starter[] {
  return Object.entries(files).map(([path, load]) => ({ name: path.replace(/^.*\/|\.playbook$/g, '') + suffix, load }));
}

export const FITTED = starters(
  import.meta.glob<string>('../../../strategies/playbooks/*.playbook', { query: '?raw', import: 'default' }),
);

export const TRADITIONAL = starters(
  import.meta.glob<string>('../../../strategies/examples/*.playbook', { query: '?raw', import: 'default' }),
  '-example',
).filter(({ name }) => name !== 'empty-example');

export const FIRST_TEXT = `# Each line is a maxim, with a weight.
# The move with the highest sum is played.

heavy     = 10 times pips
doubles   = 100 if double
long-suit = 60 times open_held
repeat    = 100 if open_partner_opened
`;

export const BLANK: Starter = { name: 'untitled', load: async () => '' };

/** Its mistakes are left for the editor to mark. */
export async function pickedPlaybook(file: File): Promise<Pick<Work, 'name' | 'text'>> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is larger than a playbook's limit of ${grouped(MAX_FILE_BYTES)} bytes.`);
  const text = legacyHookDecode(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new Error(`${file.name} is not plain text. Save it as plain text, in UTF-8.`);
  const words = file.name
    .normalize()
    .replace(/(\.(playbook|txt))+$/i, '')
    .match(/[\p{L}\d]+/gu);
  return { name: words?.join('-').slice(0, 36) ?? BLANK.name, text };
}
