// Packs the shipped playbooks' lines, without their names or comments, into a module that a page can bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const FOLDER = 'strategies/playbooks';
const WORD = /for each end|[a-z_]+/g;

function linesOf(file) {
  const lines = readFileSync(`${FOLDER}/${file}`, 'utf8').matchAll(/^[\w-]+ *= *([^#\n]+)/gm);
  return [...lines].map(([, line]) => line).join(';');
}

/** A small letter, after a capital for each 26 words that come before it. */
function codeOf(index) {
  return (index < 26 ? '' : String.fromCharCode(64 + Math.floor(index / 26))) + String.fromCharCode(97 + (index % 26));
}

export function buildPlaybooks() {
  const books = readdirSync(FOLDER).map((file) => [basename(file, '.playbook'), linesOf(file)]);
  const used = books.flatMap(([, lines]) => lines.match(WORD));
  const count = (word) => used.filter((each) => each === word).length;
  const words = [...new Set(used)].sort((a, b) => count(b) - count(a));
  const packed = books.map(([name, lines]) => [
    name,
    lines.replace(WORD, (word) => codeOf(words.indexOf(word))).replaceAll(' ', ''),
  ]);
  writeFileSync(
    'src/core/bots/playbook-bytes.ts',
    `// Written by scripts/build-playbooks.js.\nexport const WORDS: string = '${words.join()}';\n` +
      `export const PACKED: Record<string, string> = ${JSON.stringify(Object.fromEntries(packed))};\n`,
  );
}
