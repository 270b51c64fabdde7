import { tuneStudy } from '../studies/tune/tune.js';
import { studyCommand } from './study-command.js';

export const tuneCommand = studyCommand(tuneStudy, {
  usage: 'tune [entrants..]',
  summary: "Fit a playbook or search a strategy's parameters, and check the result on unseen deals",
  examples: [
    ['capicu tune ./club.playbook --against heuristic --budget 100k', "Each line's weight, with its interval"],
    ['capicu tune ./club.playbook --against self --discover 20 --budget 1M', 'And up to 20 new lines'],
    ['capicu tune ./my-bot.ts --against pip-dump --budget 300k --out results/mine', 'Every parameter that has bounds'],
    ['capicu tune ./my-bot.ts:risk=2 --against greedy --against random --budget 1M --params care', 'Only care'],
    ['capicu match results/mine/best.json pip-dump', 'The result is an entrant'],
  ],
});
