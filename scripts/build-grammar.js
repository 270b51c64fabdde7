// Generates the parser of bonuses from its grammar.
import { readFileSync, writeFileSync } from 'node:fs';
import peggy from 'peggy';

const GRAMMAR = 'src/core/scoring/bonus.peggy';

export function buildGrammar() {
  const options = { output: 'source', format: 'es', grammarSource: GRAMMAR };
  const parser = peggy.generate(readFileSync(GRAMMAR, 'utf8'), options);
  writeFileSync('src/core/scoring/bonus-parser.ts', `// @ts-nocheck\n${parser}`);
}
