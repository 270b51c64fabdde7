// Generates the parser of bonuses and playbooks from its grammar.
import { readFileSync, writeFileSync } from 'node:fs';
import peggy from 'peggy';
import { minifySync } from 'rolldown/utils';

const GRAMMAR = 'src/core/language/grammar.peggy';

function replaced(code, pattern, replacement) {
  const changed = code.replace(pattern, replacement);
  if (changed === code) throw new Error(`Peggy's output no longer has ${pattern}. Update scripts/build-grammar.js.`);
  return changed;
}

/**
 * Every page's bundle holds the parser, and read-line.ts words its own messages from the names of the rules. So Peggy's
 * wording goes, and so do its notes of single tokens, which are never reported from inside a named rule.
 */
function withoutWording(parser) {
  let code = replaced(parser, /^ {2}format\(sources\) \{.*?^\}/ms, '}');
  code = replaced(code, /peg\$SyntaxError\.buildMessage\(expected, found\)/, '""');
  for (const [line, name] of parser.matchAll(/const (peg\$e\d+) = peg\$(?:literal|class)Expectation.*/g)) {
    code = replaced(code, line, '').replaceAll(`if (peg$silentFails === 0) { peg$fail(${name}); }`, '');
  }
  return code;
}

export function buildGrammar() {
  const options = {
    output: 'source',
    format: 'es',
    grammarSource: GRAMMAR,
    allowedStartRules: ['Bonus', 'Weighted', 'Or'],
  };
  const parser = withoutWording(peggy.generate(readFileSync(GRAMMAR, 'utf8'), options));
  // This drops the unused helpers inside the parser's function, which esbuild would keep.
  const { code } = minifySync('parser.js', parser, {
    module: true,
    mangle: false,
    codegen: { removeWhitespace: false },
  });
  writeFileSync('src/core/language/parser.ts', `// @ts-nocheck\n${code}`);
}
