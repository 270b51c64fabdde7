// npm run bench [-- SECTION...]. Every speed is set against another taken in the same run.
import { availableParallelism, cpus } from 'node:os';
import { checkpoints } from './checkpoints.js';
import { engine, memory, startup, threads } from './engine.js';
import { heuristic } from './heuristic.js';
import { learning } from './learning.js';
import { master } from './master.js';
import { playbooks } from './playbooks.js';
import { presets } from './presets.js';
import { programs } from './programs.js';
import { queue } from './queue.js';
import { records } from './records.js';
import { release } from './release.js';
import { expert, fives, search } from './search.js';
import { stepping } from './stepping.js';

const SECTIONS = {
  engine,
  presets,
  startup,
  release,
  threads,
  memory,
  checkpoints,
  heuristic,
  playbooks,
  search,
  expert,
  fives,
  learning,
  master,
  stepping,
  programs,
  records,
  queue,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = chosen.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`Unknown section ${unknown}. The choices are ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
console.log('One thread and CPU time unless stated; the median of three runs, and their range.');
for (const name of chosen) {
  console.log(`\n${name}`);
  await SECTIONS[name]();
}
