import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replay } from '../../../dist/src/node/files/replay.js';
import { scratch } from '../../support/cli.js';
import { handMade } from '../../support/games.js';

const record = { format: 1, seats: ['José {"[', 'b\\'], ...handMade({}, ['5-5 5-3', '5-0 4-3'], '5-5 5-0@5-5') };
const line = JSON.stringify(record);
const replayText = (content, options = {}) => replay({ file: join(scratch({ games: content }), 'games'), ...options });

test('a record may have 50,000,000 characters, however many bytes they take', async () => {
  const ofLength = (length) =>
    `${`{"note":"${'é'.repeat(100_000)}`.padEnd(length - line.length - 1, 'x')}",${line.slice(1)}`;
  expect(await replayText(ofLength(50_000_000))).toHaveLength(1);
  await expect(replayText(ofLength(50_000_001))).rejects.toThrow('more than 50,000,000 characters');
});
