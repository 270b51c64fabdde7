// The terms of the packages in a bundle, which must travel with it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function ownTerms(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(join(folder, file), 'utf8');
  return /^LICENSE.*\n-+\n([^]+)/m.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.[1];
}

/** Several of Vega's packages leave out the licence file of the repository that they share. */
function termsOf(folder, bundled) {
  const origin = (each) => JSON.stringify([manifestOf(each).repository, manifestOf(each).license]);
  const terms = [folder, ...bundled.filter((each) => origin(each) === origin(folder))].map(ownTerms).find(Boolean);
  if (!terms) throw new Error(`${folder} has no licence text to ship with its code.`);
  return terms.trim();
}

/** A Markdown section for each package that these modules belong to. */
export function licencesOf(moduleIds) {
  const folderOf = (id) => /^[^\0]*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(id) ?? [];
  const folders = [...new Set(moduleIds.flatMap(folderOf))].sort();
  const sections = folders.map((folder) => {
    const { name, license } = manifestOf(folder);
    return `## ${name} (${license})\n\n${termsOf(folder, folders)}\n\n`;
  });
  return sections.join('');
}
