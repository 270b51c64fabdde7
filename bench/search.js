import { peakMemory } from './engine.js';
import { baseline, here, repeated, report, timedMatch } from './measure.js';

/** As in experiments/expert-monte-carlo.yaml. */
const EQUAL_RIVAL = 'monte-carlo:rollout=heuristic,samples=1408';

export async function search() {
  const figures = await repeated(async () => {
    const native = baseline(400, 100).gamesPerSecond;
    const ours = await timedMatch({ entrants: ['monte-carlo:samples=100,rollout=pip-dump', 'pip-dump'], games: 5000 });
    const ownPolicy = { strategy: 'monte-carlo', params: { rollout: here('heaviest.ts') } };
    const plain = (await timedMatch({ entrants: [ownPolicy, 'pip-dump'], games: 300 })).gamesPerSecond / native;
    const games = ours.gamesPerSecond;
    return { native, games, ratio: games / native, winRate: ours.winRate, plain };
  });
  report('C baseline Monte Carlo, games a second', figures.native);
  report('monte-carlo v pip-dump, games a second', figures.games);
  report("  against the baseline's", figures.ratio, 'goal 3, toward 6');
  report('  its win rate', figures.winRate, 'about 0.98');
  report("with a user's policy (plain code), against the baseline's", figures.plain);

  const [short, long] = ['500', '5000'].map((games) =>
    peakMemory('match', 'monte-carlo', 'pip-dump', '--games', games),
  );
  report('peak MB, two threads, 500 games of monte-carlo', { median: short });
  report('peak MB, the same, 5,000 games', { median: long });
}

export async function expert() {
  const figures = await repeated(async () => {
    const native = baseline(300, 100).gamesPerSecond;
    const cost = async (options) => native / (await timedMatch(options)).gamesPerSecond;
    const roundsASecond = async (entrant) => (await timedMatch({ entrants: [entrant], games: 20 })).roundsPerSecond;
    return {
      rival: (await roundsASecond('expert')) / (await roundsASecond(EQUAL_RIVAL)),
      quinientos: await cost({ entrants: ['expert', 'heuristic'], games: 40 }),
      fives: await cost({ entrants: ['expert', 'heuristic'], preset: 'fives', games: 40 }),
    };
  });
  report("expert's CPU a game, against the baseline Monte Carlo's", figures.quinientos, 'goal 25 at most');
  report('  in fives', figures.fives);
  report("its rival's CPU a round, against expert's", figures.rival, 'about 1');
}

/** The kernel against the same policy as a choose function. Both play the same games, so the win rates should be equal. */
export async function fives() {
  for (const [strategy, policyFile, rival, games, goal] of [
    ['monte-carlo', 'heaviest.ts', 'greedy', 5000, 'goal 4'],
    ['expert', 'plain-heuristic.ts', 'heuristic', 80, 'goal 3'],
  ]) {
    const play = (params) => timedMatch({ entrants: [{ strategy, params }, rival], preset: 'fives', games });
    const figures = await repeated(async () => {
      const [kernel, plain] = [await play({}), await play({ rollout: here(policyFile) })];
      const ratio = kernel.gamesPerSecond / plain.gamesPerSecond;
      return { games: kernel.gamesPerSecond, ratio, winRate: kernel.winRate, plainWinRate: plain.winRate };
    });
    report(`${strategy} v ${rival} in fives, games a second`, figures.games);
    report("  against the plain path's", figures.ratio, goal);
    report('  its win rate', figures.winRate, "goal: no less than the plain path's");
    report("  the plain path's win rate", figures.plainWinRate);
  }
}
