// Turns each shipped model into a module, which a page can import with no bundler and from any origin.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { SHIPPED_NAMES } from '../dist/src/core/learning/shipped.js';

const FOLDER = 'dist/src/core/learning/models';

export function buildModels() {
  mkdirSync(FOLDER, { recursive: true });
  for (const name of SHIPPED_NAMES) {
    writeFileSync(`${FOLDER}/${name}.js`, `export default ${readFileSync(`strategies/models/${name}.json`, 'utf8')}`);
  }
}
