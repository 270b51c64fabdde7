import { variantsStudy } from '../studies/variants/variants.js';
import { studyCommand } from './study-command.js';

export const variantsCommand = studyCommand(variantsStudy, {
  usage: 'variants [entrants..]',
  summary: 'Play the same deals under different rules, and say what changes',
  examples: [
    ['capicu variants pip-dump random --vary capicu-bonus=0..200:50', 'What the capicú bonus does, as a curve'],
    ['capicu variants heuristic random --vary preset=quinientos,cuban,fives', 'Whole games side by side'],
    ['capicu variants pip-dump random --vary round-bonuses=none,100/50 --equal-length', 'With games kept as long'],
    ['capicu variants greedy --preset fives --vary players=3,4 --vary spinner=none,all', 'Every combination'],
    ['capicu variants me=heuristic heuristic --vary me:double=-100..100', "An entrant's parameter or line, as a curve"],
  ],
});
