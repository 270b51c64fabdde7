import { tuneStudy } from '../studies/tune/tune.js';
import { studyCommand } from './study-command.js';

export const tuneCommand = studyCommand(tuneStudy, {
  usage: 'tune [entrants..]',
  summary: "Search a strategy's parameters, and check the result on unseen deals",
  examples: [
    ['capicu tune ./my-bot.ts --against pip-dump --budget 300k --out results/mine', 'Every parameter that has bounds'],
    ['capicu tune ./my-bot.ts:risk=2 --against greedy --against random --budget 1M --params care', 'Only care'],
    ['capicu match results/mine/best.json pip-dump', 'The result is an entrant'],
  ],
});
