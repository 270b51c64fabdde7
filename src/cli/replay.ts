import { once } from 'node:events';
import { InputError } from '../core/text/errors.js';
import { recordsIn, type FiledRecord } from '../node/files/records.js';
import { checkRange, readOrdinal, readSelection, replayFiled } from '../node/files/replay.js';
import type { Command } from './command.js';
import { Narrator } from './narrator.js';

function storyOf(filed: FiledRecord, round?: number): string {
  const narrator = new Narrator();
  const record = replayFiled(filed, narrator);
  checkRange(`Game ${record.game}`, 'round', round, record.rounds.length);
  return narrator.told(record, round);
}

export const replayCommand: Command = {
  usage: 'replay [file]',
  summary: 'Check, score and show game records',
  options: {
    game: { value: 'N', help: 'Only the game with this number, counted from 0' },
    nth: { value: 'K', help: 'Of several games with that number, only this one, counted from 1' },
    round: { value: 'R', help: 'Show only this round, counted from 1' },
    json: { help: 'Print each record with its results filled in, one a line' },
  },
  examples: [
    ['capicu replay results/first/games.jsonl --game 3', 'Show one game turn by turn'],
    ['capicu replay club-night.jsonl --json', 'Score games that were written down by hand'],
  ],
  async run(words, { game, nth, round, json }) {
    if (words.length === 0) throw new InputError('replay takes one file of game records: capicu replay games.jsonl');
    if (json && round !== undefined) throw new InputError('--json prints whole games. Leave out --round, or --json.');
    const only = round === undefined ? undefined : readOrdinal(round, 'round');
    let gap = '';
    for await (const filed of recordsIn(words[0], readSelection({ game, nth }))) {
      const text = json ? JSON.stringify(replayFiled(filed)) : gap + storyOf(filed, only);
      if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
      gap = '\n';
    }
  },
};
