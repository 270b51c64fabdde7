import { baseline, repeated, report, timedMatch } from './measure.js';

export async function search() {
  const figures = await repeated(async () => {
    const native = baseline(400, 100).gamesPerSecond;
    const ours = await timedMatch({ entrants: ['monte-carlo:samples=100,rollout=pip-dump', 'pip-dump'], games: 200 });
    return { native, games: ours.gamesPerSecond, ratio: ours.gamesPerSecond / native, winRate: ours.winRate };
  });
  report('C baseline Monte Carlo, games a second', figures.native);
  report('monte-carlo v pip-dump, games a second', figures.games);
  report("  against the baseline's", figures.ratio);
  report('  its win rate', figures.winRate);
}
