import { baseline, COMMAND, newFolder, repeated, report, timedMatch, usageOf } from './measure.js';

const ROUNDS = { short: 3200, long: 12_000 };
const GAMES = { short: 4000, long: 24_000 };

/** The real command on one thread, with its learning curve but next to no validation. */
function train(rounds) {
  const options = ['--rounds', String(rounds), '--games', '200', '--workers', '1', '--no-report'];
  return usageOf(COMMAND, 'learn', '--preset', 'venezuelan', ...options, '--out', newFolder());
}

async function playSeconds(games) {
  return games / (await timedMatch({ entrants: ['learned', 'pip-dump'], games })).gamesPerSecond;
}

/** Starting and compiling would hide the speed of runs this short, so each speed is that of a longer run's extra work. */
export async function learning() {
  const figures = await repeated(async () => {
    const native = baseline(100_000);
    const [short, long] = [train(ROUNDS.short), train(ROUNDS.long)];
    const rounds = (ROUNDS.long - ROUNDS.short) / (long.cpuSeconds - short.cpuSeconds);
    const games = (GAMES.long - GAMES.short) / ((await playSeconds(GAMES.long)) - (await playSeconds(GAMES.short)));
    const [slower, share] = [native.roundsPerSecond / rounds, games / native.gamesPerSecond];
    return { rounds, slower, peakMB: long.peakMB, growth: long.peakMB / short.peakMB, games, share };
  });
  report('learn in venezuelan, rounds a second', figures.rounds);
  report("  the baseline's rounds for each of those", figures.slower, 'goal 700 or fewer');
  report(`  peak MB over ${ROUNDS.long} rounds`, figures.peakMB);
  report(`  against that over ${ROUNDS.short}`, figures.growth, 'goal 1.1 or less');
  report('learned v pip-dump, games a second', figures.games);
  report("  as a share of the baseline's", figures.share, 'goal 0.04');
}
