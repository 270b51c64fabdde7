// Bundles each package that the core imports into dist/vendor, and points the core at it by a relative path. A page or a
// Web Worker can then load the very files that Node does, with no import map and no CommonJS.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { build } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';
import { licencesOf } from './licences.js';

const CORE = 'dist/src/core';
const VENDOR = 'dist/vendor';

/** seedrandom's own entry brings six more generators. */
const ENTRIES = { seedrandom: 'seedrandom/seedrandom.js' };

const fileOf = (specifier) => `${VENDOR}/${specifier.replace(/^@|\.js$/g, '').replaceAll('/', '-')}.js`;

function* nodesOf(node) {
  yield node;
  for (const child of Object.values(node)) if (child && typeof child === 'object') yield* nodesOf(child);
}

/** The names that one clause of an import or export takes. For `* as v`, they are those that follow `v.`. */
function namesOf({ type, imported, local }, program) {
  if (type === 'ImportDefaultSpecifier') return ['default'];
  if (type !== 'ImportNamespaceSpecifier') return [(imported ?? local).name];
  return [...nodesOf(program)]
    .filter((node) => node.type === 'MemberExpression' && node.object.name === local.name)
    .map(({ property }) => property.name);
}

/** Points a file's imports at dist/vendor, and adds the names that it uses to `used`. */
function redirect(file, used) {
  let code = readFileSync(file, 'utf8');
  const program = parseAst(code);
  const imports = program.body.filter(({ source }) => source && !source.value.startsWith('.'));
  for (const { source, specifiers } of imports) {
    const names = specifiers.flatMap((specifier) => namesOf(specifier, program));
    used.set(source.value, new Set([...(used.get(source.value) ?? []), ...names]));
    code = code.replace(`from ${source.raw}`, `from '${posix.relative(posix.dirname(file), fileOf(source.value))}'`);
  }
  if (imports.length > 0) writeFileSync(file, code);
}

/** Writes what `code` exports from packages as one module, with their licences beside it. `unused` ones are left empty. */
export async function bundlePackages(code, file, unused = []) {
  const sources = new Map([['entry', code], ...unused.map((name) => [name, 'export {};'])]);
  const { output } = await build({
    input: 'entry',
    platform: 'browser',
    plugins: [{ name: 'entry', resolveId: (id) => (sources.has(id) ? id : null), load: (id) => sources.get(id) }],
    output: { file, minify: true },
  });
  writeFileSync(file.replace(/js$/, 'LICENSE.md'), licencesOf(output[0].moduleIds));
}

export async function buildVendor() {
  const used = new Map();
  for (const name of readdirSync(CORE, { recursive: true })) {
    if (name.endsWith('.js')) redirect(`${CORE}/${name.replaceAll(sep, '/')}`, used);
  }
  for (const [specifier, names] of used) {
    const code = `export { ${[...names].sort().join(', ')} } from '${ENTRIES[specifier] ?? specifier}';`;
    await bundlePackages(code, fileOf(specifier));
  }
}
