import { collectWarnings } from '../../core/bots/warnings.js';
import type { Chunk, ChunkResult } from '../../core/chunks/batch.js';
import { playSets } from '../../core/chunks/play-sets.js';
import type { Pulse } from '../../core/engine/pulse.js';
import type { Strategy } from '../../core/strategy/types.js';
import { explainError, loadPlayer } from '../entrants/load.js';
import { announceGame } from '../programs/protocol.js';
import { LogText } from './log-text.js';
import { Logbook } from './logbook.js';
import { sweep } from './sweep.js';

const logText = new LogText();

/** The result depends on the chunk alone. */
export default async function playChunk(chunk: Chunk, pulse?: Pulse): Promise<ChunkResult> {
  const { batch, bundles } = chunk;
  if (batch.logs) sweep();
  const warnings = collectWarnings();
  const strategies: Strategy[][][] = [];
  for (const { entrants } of batch.fixtures) {
    const loading = entrants.map(({ players }) => Promise.all(players.map((player) => loadPlayer(player, bundles))));
    strategies.push(await Promise.all(loading));
  }
  const played = playSets(chunk, strategies, {
    pulse,
    now: () => performance.now(),
    logFor: (fixture) => batch.logs && new Logbook(logText, batch.logs, batch, fixture),
    announceGame,
    explainError,
  });
  return { ...played, logs: logText.take(), ...(!played.fault && { warnings: [...warnings] }) };
}
