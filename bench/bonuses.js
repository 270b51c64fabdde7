import { here, repeated, report, timedMatch } from './measure.js';

const TRIAL_GAMES = 10;

const withBonus = (line) => ({ bonuses: [line] });
const ON_OUT = ['a bonus on out', withBonus('double-out=50 on out if double')];
const ON_BLOCK = ['a bonus on block', withBonus('light-block=25 on block if own_pips < 10')];
const ON_LAY = ['a bonus on lay', withBonus('square=10 on lay if equal_ends and laid > 1')];
const ON_PASS = ['a bonus on pass', withBonus('shut-out=25 on pass if side_passes == 2')];

/** Rounds a second under each of `changes`, against those of the preset `base`. Each run plays about `rounds` rounds. */
async function compare({ who, entrants, rounds, goal }, base, changes) {
  const play = (rules, games) => timedMatch({ entrants, rules: { preset: base, ...rules }, games });
  const runs = [];
  let startUp = Infinity;
  for (const [name, rules] of [[base, {}], ...changes]) {
    // Games differ in length, so a short run finds how many to play, and what it costs to start one.
    const trial = await play(rules, TRIAL_GAMES);
    startUp = Math.min(startUp, TRIAL_GAMES / trial.gamesPerSecond);
    runs.push({ name, rules, games: Math.ceil((rounds * trial.gamesPerSecond) / trial.roundsPerSecond) });
  }
  const figures = await repeated(async () => {
    const speeds = {};
    for (const { name, rules, games } of runs) {
      const { gamesPerSecond, roundsPerSecond } = await play(rules, games);
      // Left in, the start-up would pull every ratio toward 1.
      const seconds = games / gamesPerSecond;
      speeds[name] = (roundsPerSecond * seconds) / (seconds - startUp);
    }
    return { ...speeds, ...Object.fromEntries(changes.map(([name]) => [name, speeds[name] / speeds[base]])) };
  });
  report(`${who} in ${base}, rounds a second`, figures[base]);
  for (const [name] of changes) report(`  against that, ${name}`, figures[name], goal);
}

export async function bonuses() {
  for (const players of [
    { who: 'pip-dump v random', entrants: ['pip-dump', 'random'], rounds: 1_000_000, goal: 'goal 0.8' },
    { who: 'monte-carlo v pip-dump', entrants: ['monte-carlo', 'pip-dump'], rounds: 4000, goal: 'goal 0.8' },
  ]) {
    await compare(players, 'quinientos', [ON_OUT, ON_BLOCK]);
    await compare(players, 'venezuelan', [['jamaican', { preset: 'jamaican' }]]);
  }
  // A choose function keeps the runs without bonuses in the plain engine too.
  const plain = {
    who: "a user's choose",
    entrants: [here('heaviest.ts'), 'random'],
    rounds: 200_000,
    goal: 'goal 0.6',
  };
  await compare(plain, 'quinientos', [ON_LAY, ON_PASS]);
  await compare(plain, 'block', [['fives-and-threes', { preset: 'fives-and-threes' }]]);
}
