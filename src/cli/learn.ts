import { learnStudy } from '../studies/learn/learn.js';
import { studyCommand } from './study-command.js';

export const learnCommand = studyCommand(learnStudy, {
  usage: 'learn',
  summary: 'Train a bot for any rules by self-play, and check it on unseen deals',
  examples: [
    ['capicu learn --preset venezuelan --rounds 500k --out results/mine', 'From nothing'],
    ['capicu learn --from learned --bonus "double-out=50 on out if double" --against learned', 'Learn a new bonus'],
    ['capicu match results/mine/model.json heuristic --preset venezuelan', 'The model is an entrant'],
  ],
});
