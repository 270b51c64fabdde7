// Plays deal sets. Each result depends on the question and the sets alone, so any worker may play any of them.
import { RunError } from 'capicu/game';
import type { ChunkResult } from '../../../core/chunks/batch.js';
import { playSets } from '../../../core/chunks/play-sets.js';
import type { Seen } from '../../../core/worth/choices.js';
import { playSample } from '../../../core/worth/sample.js';
import { layOut, type Question, type Trial } from './question.js';

export type Played = Pick<ChunkResult, 'tallies' | 'engines'>;

let last: { readonly asked: string; readonly trial: Trial } | undefined;

async function trialOf(question: Question): Promise<Trial> {
  const asked = JSON.stringify(question);
  if (last?.asked !== asked) last = { asked, trial: await layOut(question) };
  return last.trial;
}

export async function play(question: Question, from: number, sets: number): Promise<Played> {
  const { batch, strategies } = await trialOf(question);
  const { tallies, engines, fault } = playSets({ batch, from, sets }, strategies);
  if (!fault) return { tallies, engines };
  const { fixture, entrant, what, detail } = fault;
  if (entrant === undefined) throw new RunError(what);
  throw new RunError(`${batch.fixtures[fixture].entrants[entrant].label} ${what}. ${detail}`);
}

export async function sample(question: Question, from: number, sets: number): Promise<Seen[]> {
  const { batch, strategies } = await trialOf(question);
  const [whole, ...others] = strategies;
  const lacking = others.map(([[strategy]]) => strategy);
  return playSample({ fixture: batch.fixtures[0], seed: batch.seed, from, sets }, whole, lacking)!;
}
