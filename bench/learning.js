import { baseline, COMMAND, newFolder, repeated, report, timedMatch, usageOf } from './measure.js';

const ROUNDS = { start: 1, short: 10_000, long: 30_000 };
const GAMES = { start: 2, timed: 6000 };

/** The real command on one thread, with its learning curve but next to no validation. */
function train(rounds) {
  const options = ['--rounds', String(rounds), '--games', '200', '--workers', '1', '--no-report'];
  return usageOf(COMMAND, 'learn', '--preset', 'venezuelan', ...options, '--out', newFolder());
}

export async function learning() {
  // What a run costs whatever its length would hide the speed of one this short, so it is taken off.
  const startUp = train(ROUNDS.start).cpuSeconds;
  const play = async (games) => games / (await timedMatch({ entrants: ['learned', 'pip-dump'], games })).gamesPerSecond;
  const figures = await repeated(async () => {
    const native = baseline(100_000);
    const { cpuSeconds, peakMB } = train(ROUNDS.short);
    const rounds = ROUNDS.short / (cpuSeconds - startUp);
    const games = GAMES.timed / ((await play(GAMES.timed)) - (await play(GAMES.start)));
    return { rounds, slower: native.roundsPerSecond / rounds, peakMB, games, share: games / native.gamesPerSecond };
  });
  report('learn in venezuelan, rounds a second', figures.rounds);
  report("  the baseline's rounds for each of those", figures.slower, 'goal 700 or fewer');
  report(`  peak MB over ${ROUNDS.short} rounds`, figures.peakMB);
  const growth = train(ROUNDS.long).peakMB / figures.peakMB.median;
  report(`  against that, over ${ROUNDS.long} rounds`, { median: growth }, 'goal 1.1 or less');
  report('learned v pip-dump, games a second', figures.games);
  report("  as a share of the baseline's", figures.share, 'goal 0.04');
}
