import { repeated, report, timedMatch } from './measure.js';

export async function heuristic() {
  for (const [preset, rival, games, goal] of [
    ['quinientos', 'pip-dump', 200_000, 'goal 0.93'],
    ['fives', 'greedy', 600_000, 'goal 0.65'],
  ]) {
    const selfPlay = async (name) => (await timedMatch({ entrants: [name, name], preset, games })).roundsPerSecond;
    const figures = await repeated(async () => {
      const [greedy, rounds] = [await selfPlay('greedy'), await selfPlay('heuristic')];
      return { rounds, cost: greedy / rounds };
    });
    const { winRate } = await timedMatch({ entrants: ['heuristic', rival], preset, games, seed: 'bench' });
    report(`${preset}, heuristic in every seat, rounds a second`, figures.rounds);
    report("  CPU a round, against greedy's", figures.cost, 'goal 3 at most');
    report(`  win rate against ${rival}`, { median: winRate }, goal);
  }
}
