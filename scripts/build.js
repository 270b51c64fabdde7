// Compiles src/ and strategies/ into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { resolve } = createRequire(import.meta.url);

function run(script, ...args) {
  try {
    execFileSync(process.execPath, [resolve(script), ...args], { stdio: 'inherit' });
  } catch {
    process.exit(1); // the compiler has said why
  }
}

run('typescript/bin/tsc');
chmodSync('dist/src/cli/main.js', 0o755);
writeFileSync('dist/.built', '');
