import { peakMemory } from './engine.js';
import { baseline, here, repeated, report, timedMatch } from './measure.js';

/** As in experiments/expert-monte-carlo.yaml. */
const EQUAL_RIVAL = 'monte-carlo:rollout=heuristic,samples=1408';

export async function search() {
  const figures = await repeated(async () => {
    const native = baseline(400, 100).gamesPerSecond;
    const ours = await timedMatch({ entrants: ['monte-carlo:samples=100,rollout=pip-dump', 'pip-dump'], games: 5000 });
    const fives = await timedMatch({ entrants: ['monte-carlo', 'greedy'], preset: 'fives', games: 400 });
    const ownPolicy = { strategy: 'monte-carlo', params: { rollout: here('heaviest.ts') } };
    const plain = (await timedMatch({ entrants: [ownPolicy, 'pip-dump'], games: 300 })).gamesPerSecond / native;
    const games = ours.gamesPerSecond;
    return { native, games, ratio: games / native, winRate: ours.winRate, plain, fives: fives.gamesPerSecond };
  });
  report('C baseline Monte Carlo, games a second', figures.native);
  report('monte-carlo v pip-dump, games a second', figures.games);
  report("  against the baseline's", figures.ratio, 'goal 3, toward 6');
  report('  its win rate', figures.winRate, 'about 0.98');
  report("with a user's policy (plain code), against the baseline's", figures.plain);
  report('monte-carlo v greedy in fives (plain code), games a second', figures.fives);

  const [short, long] = ['1000', '10000'].map((games) =>
    peakMemory('match', 'monte-carlo', 'pip-dump', '--games', games),
  );
  report('peak MB, two threads, 1,000 games of monte-carlo', { median: short });
  report('peak MB, the same, 10,000 games', { median: long });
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
