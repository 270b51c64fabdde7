import { PRESET_NAMES } from '../dist/src/core/rules/presets.js';
import { baseline, repeated, report, steady, timedMatch } from './measure.js';

const ENTRANTS = ['greedy', 'random'];
/** By engine, the rounds that take about a second. */
const ROUNDS = { kernel: 1_000_000, plain: 250_000 };
/** Both of `steady`'s runs are then whole deal sets. */
const GAMES_STEP = 240;
/** Only another name for one of the others. */
const ALIAS = 'all-fives';
const GOALS = { fives: 'goal 0.6, toward 1' };

export async function presets() {
  console.log("  greedy v random: the engine, and steady rounds a second as a share of the baseline's");
  for (const preset of PRESET_NAMES.filter((name) => name !== ALIAS)) {
    // Games differ in length, so a short run finds how many to play.
    const trial = await timedMatch({ entrants: ENTRANTS, preset, games: GAMES_STEP, report: false });
    const roundsPerGame = trial.roundsPerSecond / trial.gamesPerSecond;
    const games = GAMES_STEP * Math.ceil((ROUNDS[trial.engine] ?? ROUNDS.plain) / roundsPerGame / GAMES_STEP);
    const { share } = await repeated(async () => {
      const native = baseline(20_000);
      return { share: (await steady({ entrants: ENTRANTS, preset, games })).roundsPerSecond / native.roundsPerSecond };
    });
    report(`${preset.padEnd(20)}${trial.engine}`, share, GOALS[preset]);
  }
}
