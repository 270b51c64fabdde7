import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import { BASELINE, baseline, COMMAND, here, newFolder, repeated, report, timedMatch } from './measure.js';

const PLAIN = { entrants: ['pip-dump', 'random'], games: 500_000 };

export async function engine() {
  const figures = await repeated(async () => {
    const native = baseline(PLAIN.games).gamesPerSecond;
    const builtIn = (await timedMatch(PLAIN)).gamesPerSecond;
    const file = (await timedMatch({ ...PLAIN, entrants: [here('heaviest.ts'), 'random'] })).gamesPerSecond;
    return { native, builtIn, ratio: builtIn / native, file: file / builtIn };
  });
  report('C baseline, games a second', figures.native);
  report('pip-dump v random, games a second', figures.builtIn);
  report("  as a share of the baseline's", figures.ratio, 'goal 0.30, toward 0.5');
  report("a user's file, as a share of the built-in's", figures.file);
}

export async function presets() {
  for (const [preset, games] of [
    ['fives', 500_000],
    ['five-up', 100_000],
  ]) {
    const figures = await repeated(async () => {
      const native = baseline(100_000);
      const ours = await timedMatch({ entrants: ['greedy', 'random'], preset, games });
      return { games: ours.gamesPerSecond, ratio: ours.roundsPerSecond / native.roundsPerSecond };
    });
    report(`${preset}, greedy v random, games a second`, figures.games);
    report("  rounds a second, as a share of the baseline's", figures.ratio);
  }
}

async function baselinesSideBySide(copies) {
  const began = performance.now();
  await Promise.all(Array.from({ length: copies }, () => promisify(execFile)(BASELINE, ['300000'])));
  return copies / (performance.now() - began);
}

export async function threads() {
  const figures = await repeated(async () => {
    const one = await timedMatch({ ...PLAIN, games: 1_000_000 });
    const two = await timedMatch({ ...PLAIN, games: 1_000_000, workers: 2 });
    return { ours: one.seconds / two.seconds, native: (await baselinesSideBySide(2)) / (await baselinesSideBySide(1)) };
  });
  report('two threads against one, by the clock', figures.ours, 'goal 1.8');
  report("two baselines against one (the machine's limit)", figures.native);
}

/** The peak resident memory of the real command, in MB. */
export function peakMemory(...args) {
  const atExit = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';
  const words = ['--import', atExit, COMMAND, ...args, '--workers', '2', '--out', newFolder()];
  const output = execFileSync(process.execPath, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  return (Number(output.trim().split('\n').at(-1)) * 1024) / 1e6;
}

export function memory() {
  const [short, long] = ['100k', '1M'].map((games) =>
    peakMemory('match', ...PLAIN.entrants, '--per-game', '--games', games),
  );
  report('peak MB, two threads, --per-game, 100,000 games', { median: short });
  report('peak MB, the same, 1,000,000 games', { median: long }, 'goal 300');
  report('  against the shorter run', { median: long / short }, 'goal 1.3 at most');
}
