// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm ci --include=dev --no-audit --no-fund');
}
const sources = ['tsconfig.json', ...filesIn('src'), ...filesIn('strategies')];
if (sources.some((path) => changedAt(path) > changedAt('dist/.built'))) run('npm run build');
