import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import {
  BASELINE,
  baseline,
  COMMAND,
  here,
  newFolder,
  repeated,
  report,
  timedCommand,
  timedFirstMatch,
  timedMatch,
  usageOf,
} from './measure.js';

const SIMPLE = { entrants: ['pip-dump', 'random'], games: 3_000_000 };
const AS_SHARE = "  rounds a second, as a share of the baseline's";

export async function engine() {
  const figures = await repeated(() => {
    const native = baseline(300_000);
    const share = ({ roundsPerSecond }) => roundsPerSecond / native.roundsPerSecond;
    const simple = timedCommand(SIMPLE.entrants, SIMPLE.games);
    const heuristic = timedCommand(['heuristic', 'pip-dump'], 1_500_000);
    const weights = timedCommand([here('own-weights.ts'), 'pip-dump'], 1_500_000);
    const choose = timedCommand([here('heaviest.ts'), 'random'], 500_000);
    return {
      native: native.gamesPerSecond,
      simple: simple.gamesPerSecond,
      simpleShare: share(simple),
      heuristic: heuristic.gamesPerSecond,
      heuristicShare: share(heuristic),
      weights: weights.roundsPerSecond / heuristic.roundsPerSecond,
      choose: choose.gamesPerSecond,
      chooseShare: share(choose),
    };
  });
  report('C baseline, games a second', figures.native);
  report('pip-dump v random, games a second', figures.simple);
  report(AS_SHARE, figures.simpleShare, 'goal 1.5, toward 3');
  report('heuristic v pip-dump, games a second', figures.heuristic);
  report(AS_SHARE, figures.heuristicShare, 'goal 0.6, toward 1');
  report("a user's file of weights, as a share of the built-in's", figures.weights, 'about 1');
  report("a user's own choose v random, games a second", figures.choose);
  report(AS_SHARE, figures.chooseShare, 'goal 0.30');
}

export async function startup() {
  const figures = await repeated(() => {
    const { seconds, cpuSeconds } = timedFirstMatch();
    return { seconds, cpuSeconds, ratio: seconds / usageOf('--eval', '0').seconds };
  });
  report("the README's match with its report, seconds of CPU", figures.cpuSeconds);
  report('  seconds by the clock', figures.seconds);
  report('  against a Node that does nothing', figures.ratio);
}

async function baselinesSideBySide(copies) {
  const began = performance.now();
  await Promise.all(Array.from({ length: copies }, () => promisify(execFile)(BASELINE, ['300000'])));
  return copies / (performance.now() - began);
}

export async function threads() {
  const figures = await repeated(async () => {
    const one = await timedMatch(SIMPLE);
    const two = await timedMatch({ ...SIMPLE, workers: 2 });
    return { ours: one.seconds / two.seconds, native: (await baselinesSideBySide(2)) / (await baselinesSideBySide(1)) };
  });
  report('two threads against one, by the clock', figures.ours, 'goal 1.8');
  report("two baselines against one (the machine's limit)", figures.native);
}

/** The peak resident memory of the real command, in MB. */
export function peakMemory(...args) {
  return usageOf(COMMAND, ...args, '--workers', '2', '--out', newFolder()).peakMB;
}

export function memory() {
  const [short, long] = ['300k', '3M'].map((games) =>
    peakMemory('match', ...SIMPLE.entrants, '--per-game', '--games', games),
  );
  report('peak MB, two threads, --per-game, 300,000 games', { median: short });
  report('peak MB, the same, 3,000,000 games', { median: long }, 'goal 300');
  report('  against the shorter run', { median: long / short }, 'goal 1.3 at most');
  const maxims = here('../strategies/examples/maxims.playbook');
  for (const [name, ...args] of [
    ['a match of maxims.playbook', 'match', maxims, 'heuristic', '--games'],
    ['a fit of it', 'tune', maxims, '--against', 'heuristic', '--budget'],
  ]) {
    const [small, large] = ['100k', '1M'].map((games) => peakMemory(...args, games));
    report(`peak MB, ${name}, 1,000,000 games`, { median: large });
    report('  against 100,000', { median: large / small }, 'goal 1.3 at most');
  }
}
