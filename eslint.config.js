import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A room imports only from the rooms before it.
const ROOMS = [
  'input',
  'rules',
  'engine',
  'search',
  'strategy',
  'strategies',
  'records',
  'entrants',
  'stats',
  'runner',
  'output',
  'studies',
  'cli',
];
const PURE_ROOMS = ['rules', 'engine', 'search', 'stats'];

function forbiddenImports(room) {
  if (room === 'strategies') {
    return [{ regex: '^(?!\\./|\\.\\./src/strategy/index\\.js$)', message: 'Use only the strategy interface.' }];
  }
  const later = [...ROOMS.slice(ROOMS.indexOf(room) + 1), ...(room === 'cli' ? [] : ['index.js'])];
  return [
    ...later.map((name) => ({ regex: `^(\\.\\./)+${name}(/|$)`, message: `${room} comes before ${name}.` })),
    ...(PURE_ROOMS.includes(room) ? [{ regex: '^node:', message: `${room} touches no file, clock or thread.` }] : []),
  ];
}

export default defineConfig(
  { ignores: ['dist', 'results', 'test/fixtures'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts', 'strategies/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Use a seeded stream.' }],
    },
  },
  ROOMS.map((room) => ({
    files: [room === 'strategies' ? 'strategies/**/*.ts' : `src/${room}/**/*.ts`],
    rules: {
      'no-restricted-imports': ['error', { patterns: forbiddenImports(room) }],
      'no-restricted-globals': ['error', ...(PURE_ROOMS.includes(room) ? ['Date', 'performance', 'process'] : [])],
    },
  })),
);
