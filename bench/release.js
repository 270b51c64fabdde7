// Sets this build against another, such as the last release's: CAPICU_RELEASE=FOLDER npm run bench -- release
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { reportMasterAgainst } from './master.js';
import { repeated, report, steady, timedFirstMatch } from './measure.js';

const MATCHES = [
  [['greedy', 'random'], 'fives-spinner', 80_000, 'goal 4'],
  [['heuristic', 'greedy'], 'five-up', 60_000, 'goal 3'],
  [['monte-carlo', 'greedy'], 'fives-spinner', 300, ''],
  [['learned', 'pip-dump'], 'quinientos', 24_000, 'goal 2.5'],
  [['pip-dump', 'random'], 'quinientos', 600_000, 'goal 1.15'],
];

const winsOf = ({ summary }) => summary.map(({ wins, rounds }) => [wins, rounds]).join(' ');

async function timesAsFast(options, otherMatch) {
  const [theirs, ours] = [await steady(options, otherMatch), await steady(options)];
  if (winsOf(ours) !== winsOf(theirs))
    throw new Error(`The two builds play different games of ${options.entrants.join(' v ')} in ${options.preset}.`);
  return ours.gamesPerSecond / theirs.gamesPerSecond;
}

export async function release() {
  const folder = process.env.CAPICU_RELEASE;
  if (!folder) return console.log('  Skipped. Set CAPICU_RELEASE to the folder of another build of capicu.');
  const [library, command] = ['index.js', 'cli/main.js'].map((file) => resolve(folder, 'dist/src', file));
  if (!existsSync(library)) {
    console.error(`CAPICU_RELEASE names no build of capicu: there is no ${library}. Run npm ci in that folder.`);
    process.exit(2);
  }
  const { match } = await import(pathToFileURL(library));
  console.log(`  steady games a second, against those of ${folder}`);
  for (const [entrants, preset, games, goal] of MATCHES) {
    const { ratio } = await repeated(async () => ({ ratio: await timesAsFast({ entrants, preset, games }, match) }));
    report(`${entrants.join(' v ')} in ${preset}`, ratio, goal);
  }
  const first = await repeated(() => {
    const [theirs, ours] = [timedFirstMatch(command), timedFirstMatch()];
    return { clock: ours.seconds / theirs.seconds, cpu: ours.cpuSeconds / theirs.cpuSeconds };
  });
  report("the README's match, its time by the clock against theirs", first.clock, 'goal 1 at most');
  report('  its CPU time against theirs', first.cpu);
  const [{ newGame }, { master }] = await Promise.all(
    ['game.js', 'bots.js'].map((file) => import(pathToFileURL(resolve(folder, 'dist/src', file)))),
  );
  await reportMasterAgainst('theirs', 'goal 1 at most', { newGame, bot: master });
}
