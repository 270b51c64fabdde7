import { tournamentStudy } from '../studies/tournament/tournament.js';
import { studyCommand } from './study-command.js';

export const tournamentCommand = studyCommand(tournamentStudy, {
  usage: 'tournament [entrants..]',
  summary: 'Play every pair of entrants on the same deals, and rate them',
  examples: [
    ['capicu tournament greedy pip-dump random', 'A round robin, with 10,000 games for each pairing'],
    ['capicu tournament ./my-bot.ts greedy pip-dump --gauntlet --preset fives', 'Your own strategy against each'],
  ],
});
