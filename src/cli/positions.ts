import { once } from 'node:events';
import { InputError } from '../core/text/errors.js';
import { recordsIn } from '../node/files/records.js';
import { readSelection } from '../node/files/replay.js';
import { positionLines } from '../studies/analyze/positions.js';
import type { Command } from './command.js';

export const positionsCommand: Command = {
  usage: 'positions [file]',
  summary: 'Print each choice of recorded games as a line of JSON, for training',
  options: {
    game: { value: 'N', help: 'Only the game with this number, counted from 0' },
    nth: { value: 'K', help: 'Of several games with that number, only this one, counted from 1' },
  },
  examples: [['capicu positions results/first/games.jsonl > positions.jsonl', 'Turn games into training data']],
  async run([file], { game, nth }) {
    if (file === undefined) {
      throw new InputError('positions takes one file of game records: capicu positions games.jsonl');
    }
    for await (const filed of recordsIn(file, readSelection({ game, nth }))) {
      for (const lines of positionLines(filed)) if (!process.stdout.write(lines)) await once(process.stdout, 'drain');
    }
  },
};
