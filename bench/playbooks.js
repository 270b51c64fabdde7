import { baseline, here, repeated, report, steady } from './measure.js';

const MAXIMS = here('../strategies/examples/maxims.playbook');
const IN_PLAY = ['square=10 on lay if equal_ends and laid > 1', 'shut-out=25 on pass if side_passes == 2'];
const SIMPLE = ['pip-dump', 'random'];

const MATCHES = [
  ['pip-dump v random', { entrants: SIMPLE, games: 400_000 }, ''],
  [
    '  with a bonus on lay and one on pass',
    { entrants: SIMPLE, rules: { bonuses: IN_PLAY }, games: 400_000 },
    'goal 0.8',
  ],
  ['  with --chances', { entrants: SIMPLE, chances: true, games: 300_000 }, 'goal 0.8'],
  [
    'greedy v random in fives-and-threes',
    { entrants: ['greedy', 'random'], preset: 'fives-and-threes', games: 600_000 },
    'goal 0.4',
  ],
  ['maxims.playbook v pip-dump', { entrants: [MAXIMS, 'pip-dump'], games: 200_000 }, 'goal 0.45'],
  ['playbook v pip-dump', { entrants: ['playbook', 'pip-dump'], games: 120_000 }, 'goal 0.3'],
  ['heuristic v pip-dump', { entrants: ['heuristic', 'pip-dump'], games: 250_000 }, ''],
  ['  as 20 lines', { entrants: [here('heuristic.playbook'), 'pip-dump'], games: 250_000 }, 'goal 0.7 of the last'],
];

export async function playbooks() {
  const figures = await repeated(async () => {
    const shares = {};
    for (const [name, options] of MATCHES) {
      const native = baseline(50_000);
      shares[name] = (await steady(options)).roundsPerSecond / native.roundsPerSecond;
    }
    return shares;
  });
  console.log("  steady rounds a second, as a share of the baseline's");
  for (const [name, , goal] of MATCHES) report(name, figures[name], goal);
}
