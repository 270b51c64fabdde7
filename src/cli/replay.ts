import { once } from 'node:events';
import { InputError } from '../input/errors.js';
import { recordsIn, type FiledRecord } from '../records/file.js';
import { readGameOption, replayFiled } from '../records/replay.js';
import type { Command } from './command.js';
import { Story } from './replay-story.js';

function storyOf(filed: FiledRecord): string {
  const story = new Story();
  return story.told(replayFiled(filed, story));
}

export const replayCommand: Command = {
  usage: 'replay [file]',
  summary: 'Check, score and show game records',
  options: {
    game: { value: 'N', help: 'Only the game with this number, counted from 0' },
    json: { help: 'Print each record with its results filled in, one a line' },
  },
  examples: [
    ['capicu replay results/first/games.jsonl --game 3', 'Show one game turn by turn'],
    ['capicu replay club-night.jsonl --json', 'Score games that were written down by hand'],
  ],
  async run(words, { game, json }) {
    if (words.length === 0) throw new InputError('replay takes one file of game records: capicu replay games.jsonl');
    let gap = '';
    for await (const filed of recordsIn(words[0], readGameOption(game))) {
      const text = json ? JSON.stringify(replayFiled(filed)) : gap + storyOf(filed);
      if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
      gap = '\n';
    }
  },
};
