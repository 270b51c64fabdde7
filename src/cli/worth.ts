import { worthStudy } from '../studies/worth/worth.js';
import { studyCommand } from './study-command.js';

export const worthCommand = studyCommand(worthStudy, {
  usage: 'worth [entrant]',
  summary: 'Say what each line of a playbook adds, and show where it decides',
  examples: [
    ['capicu worth ./club.playbook', 'Each line, against the whole playbook'],
    ['capicu worth heuristic --against pip-dump --games 100k', "Each of a strategy's weights, against another bot"],
  ],
});
