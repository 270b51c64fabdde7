// npm run experiments [-- [--resume] NAME...]: runs experiments/NAME.yaml, and keeps what it found in results/NAME.
// The whole runs, with their reports and checkpoints, stay in results/runs, which git ignores.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const KEPT = /^(?!games\.|rounds\.).*\.csv$|^(best|model)\.json$/;

const known = readdirSync('experiments')
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => basename(file, '.yaml'));
const words = process.argv.slice(2);
const named = words.filter((word) => word !== '--resume');
const unknown = named.find((name) => !known.includes(name));
if (unknown) {
  console.error(`Unknown experiment ${unknown}. The choices are ${known.join(', ')}.`);
  process.exit(2);
}

function play(name, run) {
  if (!words.includes('--resume')) rmSync(run, { recursive: true, force: true });
  const command = ['dist/src/cli/main.js', 'run', `experiments/${name}.yaml`, '--out', run, '--resume'];
  const { status } = spawnSync(process.execPath, command, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

function keep(run, folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const file of readdirSync(run)) if (KEPT.test(file)) copyFileSync(join(run, file), join(folder, file));
  const [firstChart] = /<svg.*?<\/svg>/s.exec(readFileSync(join(run, 'report.html'), 'utf8'));
  writeFileSync(join(folder, 'chart.svg'), `${firstChart}\n`);
}

for (const name of named.length > 0 ? named : known) {
  console.error(`\n# ${name}\n`);
  const run = join('results', 'runs', name);
  play(name, run);
  keep(run, join('results', name));
}
