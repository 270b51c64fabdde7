import { matchStudy } from '../studies/match/match.js';
import { studyCommand } from './study-command.js';

export const matchCommand = studyCommand(matchStudy, {
  usage: 'match [entrants..]',
  summary: 'Play entrants against each other, one a side, and say who is ahead',
  examples: [
    ['capicu match pip-dump random --games 1M', 'A million games of Quinientos'],
    ['capicu match monte-carlo greedy --preset fives --rule players=3 --games 1000', 'One against two, in All Fives'],
    ['capicu match ./my-bot.ts pip-dump --record 20', 'Your own strategy, keeping 20 games to replay'],
    ['capicu match deep=monte-carlo:samples=400 monte-carlo --games 200', 'A label and a parameter'],
    ['capicu match ./new.ts ./old.ts --sprt 0,10', 'Play until it is clear whether a change gains 10 Elo or nothing'],
    ['capicu match ./new.ts ./old.ts --sprt -10,0 --expect H1', 'Fail, with status 3, unless a change is no weaker'],
    ['capicu match greedy+random pip-dump', 'Unlike partners'],
  ],
});
