// Packs the shipped playbooks' lines, without their names or comments, into a module that a page can bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { deflateRawSync } from 'node:zlib';

const FOLDER = 'strategies/playbooks';

function linesOf(file) {
  const lines = readFileSync(`${FOLDER}/${file}`, 'utf8').matchAll(/^[\w-]+ *= *([^#\n]+)/gm);
  return [...lines].map(([, line]) => line.trim());
}

export function buildPlaybooks() {
  const books = Object.fromEntries(readdirSync(FOLDER).map((file) => [basename(file, '.playbook'), linesOf(file)]));
  const packed = deflateRawSync(JSON.stringify(books), { level: 9 }).toString('base64');
  writeFileSync(
    'src/core/bots/playbook-bytes.ts',
    `// Written by scripts/build-playbooks.js.\nexport const PLAYBOOKS_BASE64: string = '${packed}';\n`,
  );
}
