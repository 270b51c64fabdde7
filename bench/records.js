import { join } from 'node:path';
import { match } from '../dist/src/index.js';
import { COMMAND, newFolder, report, usageOf } from './measure.js';

/** One round of two tiles a hand, so that 10,000 games take seconds. */
const SHORT_GAME = { preset: 'block', target: 1, 'hand-size': 2 };

async function recorded(rules, games) {
  const out = newFolder();
  await match({ entrants: ['pip-dump', 'random'], rules, games, record: 'all', report: false, out });
  return join(out, 'games.jsonl');
}

/** Drops the megabytes that a command may print. The usage is printed at exit, by the stream's own write. */
const QUIET =
  'data:text/javascript,process.stdout.write=(_,done)=>(done&&done(),true);process.prependListener("exit",()=>delete process.stdout.write)';

const run = (...words) => usageOf('--import', QUIET, COMMAND, ...words);
const once = (what, median, goal) => report(what, { median }, goal);

function growth(name, few, many) {
  once(`${name}: seconds by the clock for 1,000 games`, few.seconds);
  once('  for 10,000', many.seconds);
  once('  as a multiple', many.seconds / few.seconds, 'goal 10 or less');
  once('  peak MB for 1,000 games', few.peakMB);
  once('  for 10,000', many.peakMB);
}

/** Each figure is from one run. analyze takes 32 samples, on two threads unless stated. */
export async function records() {
  const filesOf = async (rules) => [await recorded(rules, 1000), await recorded(rules, 10_000)];
  growth('replay of fives', ...(await filesOf({ preset: 'fives' })).map((file) => run('replay', file)));
  const files = await filesOf(SHORT_GAME);
  const analyze = (file, workers) =>
    run('analyze', file, '--with', 'pip-dump', '--samples', '32', '--workers', String(workers));
  const [few, many] = files.map((file) => analyze(file, 2));
  growth('analyze of short games', few, many);
  once('analyze: two threads against one, 10,000 games', analyze(files[1], 1).seconds / many.seconds);
}
