import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const textOf = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const { dependencies } = JSON.parse(textOf('package.json'));

test('the built code and its public types import no package that an install leaves out', () => {
  const code = readdirSync(join(ROOT, 'dist/src'), { recursive: true })
    .filter((name) => name.endsWith('.js'))
    .map((name) => textOf('dist/src', name));
  const entries = ['index', 'game', 'bots'].map((name) => join(ROOT, `dist/src/${name}.d.ts`));
  const types = ts
    .createProgram(entries, { module: ts.ModuleKind.NodeNext, types: [], noLib: true })
    .getSourceFiles()
    .filter(({ fileName }) => !fileName.slice(ROOT.length).includes('node_modules'))
    .map(({ text }) => text);
  const imported = [...code, ...types]
    .flatMap((text) => ts.preProcessFile(text, true, true).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
  expect(imported).toContain('piscina');
  expect(imported.filter((name) => name !== 'capicu' && !(name in dependencies))).toEqual([]);
});
