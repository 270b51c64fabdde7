// Adds up one run, in the order of its deal sets.
import { collectWarnings } from 'capicu/game';
import { Tally } from '../../../core/chunks/tally.js';
import type { Seen } from '../../../core/worth/choices.js';
import { addSeen, sampleSets } from '../../../core/worth/sample.js';
import type { Played } from './hand.js';
import { layOut, type Question, type Trial } from './question.js';
import { reportOf, type Report } from './report.js';

let run: { readonly trial: Trial; readonly tallies: Tally[]; readonly notes: Set<string>; seen: Seen[] };

/** Returns how many deal sets there are to play. */
export async function begin(question: Question): Promise<number> {
  const warnings = collectWarnings();
  const trial = await layOut(question);
  run = {
    trial,
    tallies: trial.batch.fixtures.map((fixture) => new Tally(fixture)),
    notes: new Set(warnings),
    seen: [],
  };
  return trial.batch.sets;
}

export function addPlayed({ tallies, engines }: Played): Report {
  tallies.forEach((totals, fixture) => run.tallies[fixture].add(totals));
  for (const reason of engines?.plain ?? []) run.notes.add(`These games play more slowly, since ${reason}.`);
  return reportOf(run.trial, run.tallies, [...run.notes]);
}

export function addSample(seen: Seen[]): void {
  run.seen = addSeen(run.seen, seen);
}

/** How many deal sets the sample should hold, given what it has shown. */
export const sampleEnd = (): number => sampleSets(run.tallies, run.seen);

export const sampledReport = (): Report => reportOf(run.trial, run.tallies, [...run.notes], run.seen);
