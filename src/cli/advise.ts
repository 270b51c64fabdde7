import { ADVISE_OPTIONS, runAdvice } from '../studies/advise/advise.js';
import { adviceText } from './advise-text.js';
import type { Command } from './command.js';
import { refuseRepeats } from './study-command.js';
import { printMessage, reserveOutput } from './terminal.js';

export const adviseCommand: Command = {
  usage: 'advise',
  summary: 'Say what to play in a real game, and who probably holds what',
  options: {
    ...ADVISE_OPTIONS,
    played: { ...ADVISE_OPTIONS.played, mayBeEmpty: true },
    json: { help: 'Print the advice as JSON' },
  },
  examples: [
    ['capicu advise --hand "6-3 5-5 4-1 2-0 3-3 1-0 4-4" --played "6-6 6-5 pass"', 'Weigh your moves at a real table'],
    ['capicu advise --hand "63 55 41 20 33 10 44" --round 2 --scores 120,40', 'Choose a tile to open round 2'],
  ],
  async run(_, { json, ...options }) {
    refuseRepeats(ADVISE_OPTIONS, options);
    const print = reserveOutput();
    const result = await runAdvice(options, { onWarning: (text) => printMessage(`Warning: ${text}`) });
    print(json ? JSON.stringify(result.advice) : adviceText(result));
  },
};
