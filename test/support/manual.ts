import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.js';

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const readPage = (page) => readFileSync(join(ROOT, page), 'utf8');

/** A page's fenced blocks. One whose first line is a comment holding only a file's name has that as its `file`. */
export function blocksOf(page) {
  return [...readPage(page).matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({
    language,
    text,
    file: /^(?:\/\/|#) ([\w-]+\.\w+)\n/.exec(text)?.[1],
  }));
}
