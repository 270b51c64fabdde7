import { dirname, relative, resolve, sep } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder imports only from those before it.
const LAYERS = [
  ...[
    'text',
    'language',
    'rules',
    'engine',
    'stats',
    'knowledge',
    'playbook',
    'network',
    'kernel',
    'search',
    'learning',
    'strategy',
  ].map((name) => `src/core/${name}`),
  'strategies',
  ...['bots', 'fitting', 'records', 'game', 'chunks', 'worth'].map((name) => `src/core/${name}`),
  'src/output',
  ...['files', 'guard', 'programs', 'entrants', 'chunks', 'threads', 'training', 'queue', 'store', 'site'].map(
    (name) => `src/node/${name}`,
  ),
  ...['input', 'resume', 'run'].map((name) => `src/studies/${name}`),
  'src/studies',
  'src/cli',
];
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));

const layers = {
  create: ({ filename, report }) => ({
    ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration) > .source'(node) {
      if (!String(node.value).startsWith('.')) return;
      const placed = (path) => layerOf(relative(import.meta.dirname, path).replaceAll(sep, '/'));
      const [own, other] = [filename, resolve(dirname(filename), node.value)].map(placed);
      if (own >= 0 && other > own) report({ node, message: `${LAYERS[own]} comes before ${LAYERS[other]}.` });
    },
  }),
};

const forbidding = (regex, message) => ({ 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] });

export default defineConfig(
  { ignores: ['dist', 'results', 'test/fixtures'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}', 'strategies/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Use a seeded stream.' }],
    },
  },
  { files: ['src/**/*.ts'], plugins: { capicu: { rules: { layers } } }, rules: { 'capicu/layers': 'error' } },
  {
    files: ['src/core/**/*.ts'],
    rules: {
      ...forbidding('^node:', 'The core must load in a page.'),
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'Buffer'],
    },
  },
  {
    files: ['src/web/**/*.{ts,tsx}'],
    rules: forbidding(
      '^(node:|capicu$|(\\.\\./)+(?!core/rules/score-words\\.js$)(core|node|output|studies|cli|strategy|strategies|game\\.js|bots\\.js|index\\.js)(/|$))',
      'Use only capicu/game, capicu/bots and the words for a score.',
    ),
  },
  {
    // The lab's figures and a real table's score are those of the commands, so these run their code.
    files: ['src/web/lab/engine/*.ts', 'src/web/lab/vocabulary.ts', 'src/web/engine/scorekeeper.ts'],
    rules: forbidding('^(node:|capicu$|(\\.\\./)+(node|cli)/)', 'This must load in a page.'),
  },
  // AssemblyScript has 64-bit integers.
  { files: ['src/core/*/assembly/*.ts'], rules: { 'no-loss-of-precision': 'off' } },
  {
    files: ['strategies/**/*.ts'],
    rules: forbidding('^(?!\\./|(\\.\\./)+src/core/strategy/index\\.js$|capicu$)', 'Use only the strategy interface.'),
  },
);
