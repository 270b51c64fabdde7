// Before a run goes on, its bots play some of its games again, to show that they are the bots that it began with.
import { InputError } from '../../core/text/errors.js';
import type { Batch, Fixture } from '../../core/chunks/batch.js';
import { FaultError } from '../../node/chunks/commands.js';
import { alone, erraticWarning, Rehearsal, repeats, type Stage } from '../../node/chunks/rehearsal.js';
import { isEnough, signatureOf, type Sample, type Signature } from '../../node/chunks/signature.js';
import { EntrantCount, type Tally } from '../../core/chunks/tally.js';
import { needsCode, type Entrant } from '../../core/chunks/entrant.js';
import { ThreadPool } from '../../node/threads/pool.js';
import { listed } from '../../output/figures.js';
import { savedSignature, type SavedPlay } from './saved-play.js';

/** Games with no signature are all played again, unless that would take longer than this. */
const LONGEST_REPLAY_SECONDS = 30;
/** A deal set that is quicker than this costs more to send alone than to play. */
const LONE_SET_SECONDS = 0.001;
const FEWEST_BLOCKS = 6;
const FEWEST_BLOCK_SETS = 256;

export interface PlayCheck {
  readonly folder: string;
  readonly stage: Stage;
  /** Whether code is known to have changed, so that nothing short of every game will do. */
  readonly isMended: boolean;
  /** Whether this release saved the run, so that no built-in can have changed. */
  readonly isSameRelease: boolean;
  readonly warn?: (text: string) => void;
}

export function hasCode({ players }: Entrant): boolean {
  return players.some(needsCode);
}

/** Whether the first entrant wins as it did in a few of the blocks that a tally's deal sets are shared between. */
async function blocksAgree(rehearsal: Rehearsal, { blockWins, sets }: Tally): Promise<boolean> {
  let played = 0;
  for (const [block, wins] of blockWins.entries()) {
    if (block >= FEWEST_BLOCKS && played >= FEWEST_BLOCK_SETS) break;
    const own: Promise<Tally>[] = [];
    for (let set = block; set < sets; set += blockWins.length) own.push(rehearsal.playSet(set));
    const tallies = await Promise.all(own);
    if (tallies.reduce((sum, tally) => sum + Number(tally.ofEntrant(0, EntrantCount.Wins).x), 0) !== wins) return false;
    played += tallies.length;
  }
  return true;
}

/** Releases up to 0.3.0 kept no signature, however long the run, so one is added here for the next time. */
async function playsAsSaved(saved: SavedPlay, rehearsal: Rehearsal, isMended: boolean): Promise<boolean> {
  const { tally, standing, place } = saved;
  const signature = isMended ? signatureOf(tally) : savedSignature(saved);
  if (signature) return (await rehearsal.playTo(signature.sets)) === signature.digest;
  await rehearsal.playEnough(tally.sets);
  const { sets, seconds } = rehearsal.sample;
  if (sets < tally.sets) (standing.signatures ??= [])[place] = signatureOf(rehearsal.tally);
  const isCostly = seconds / sets > Math.max(LONE_SET_SECONDS, LONGEST_REPLAY_SECONDS / tally.sets);
  // An entrant that plays itself wins every game, so its blocks say nothing.
  if (isCostly && sets < tally.sets && tally.fixture.entrants.length > 1) return blocksAgree(rehearsal, tally);
  return (await rehearsal.playTo(tally.sets)) === signatureOf(tally).digest;
}

/** The entrants that play the batch's first sets differently each time. */
export async function erraticIn(batch: Batch, { sets }: Signature, stage: Stage): Promise<Entrant[]> {
  const [fixture] = batch.fixtures;
  const coded = fixture.entrants.filter(hasCode);
  if (coded.length === 0) return [];
  const single = { ...stage, executor: new ThreadPool(1) };
  try {
    if (
      (await repeats(batch, sets, single, await new Rehearsal(batch, stage).playTo(sets))) &&
      (await repeats(batch, sets, single))
    )
      return [];
    if (coded.length === 1) return coded;
    const erratic: Entrant[] = [];
    for (const entrant of coded) {
      const selfPlay = alone(batch, { rules: fixture.rules, entrants: [entrant] });
      if (!(await repeats(selfPlay, sets, single))) erratic.push(entrant);
    }
    return erratic.length > 0 ? erratic : coded;
  } finally {
    await single.executor.close();
  }
}

/** How much each entrant has been seen to play as it did, in each game. */
class Seen {
  private readonly samples = new Map<string, Sample>();

  add(fixture: Fixture, more: Sample): void {
    for (const entrant of fixture.entrants) {
      const sample = this.of(entrant, fixture);
      for (const measure of ['sets', 'rounds', 'seconds'] as const) sample[measure] += more[measure];
    }
  }

  of({ label }: Entrant, { rules }: Fixture): Sample {
    const key = JSON.stringify([label, { ...rules, target: 0 }]);
    if (!this.samples.has(key)) this.samples.set(key, { sets: 0, rounds: 0, seconds: 0 });
    return this.samples.get(key)!;
  }
}

function refusal({ folder, isMended, isSameRelease }: PlayCheck, all: readonly Entrant[]): InputError {
  const suspects = isSameRelease && all.some(hasCode) ? all.filter(hasCode) : all;
  const labels = [...new Set(suspects.map(({ label }) => label))];
  const who = labels.length > 1 ? `one of ${listed(labels)}` : labels[0];
  const fixes = [
    suspects.some(hasCode) &&
      (isMended
        ? 'A mended bot must play every game so far as it did.'
        : 'If something that a bot reads has changed, such as a file or a variable, put it back.'),
    !isMended &&
      !suspects.every(hasCode) &&
      'If capicu was upgraded, only the version that began the run can add to it.',
    'For a new version of a bot, choose another --out.',
  ];
  return new InputError(
    `Cannot resume ${folder}, which holds a different run:\n  ${who} has changed, and plays the run's games differently\n` +
      fixes.filter(Boolean).join(' '),
  );
}

async function compare(plays: readonly SavedPlay[], check: PlayCheck): Promise<void> {
  const { stage, isMended } = check;
  const seen = new Seen();
  const erratic = new Set<string>();
  let suspects: readonly Entrant[] | undefined;
  for (const saved of plays) {
    const { fixture } = saved.tally;
    const { entrants } = fixture;
    const among = (labels: readonly Entrant[]): Entrant[] =>
      labels.filter(({ label }) => entrants.some((entrant) => entrant.label === label));
    if (saved.tally.sets === 0 || entrants.some(({ label }) => erratic.has(label))) continue;
    // After a difference, only a game that parts the suspects has more to tell.
    if (suspects && [0, suspects.length].includes(among(suspects).length)) continue;
    if (!suspects && !isMended && entrants.every((entrant) => isEnough(seen.of(entrant, fixture)))) continue;
    const batch = alone(saved.batch, fixture);
    const rehearsal = new Rehearsal(batch, stage);
    const agrees = await playsAsSaved(saved, rehearsal, isMended);
    if (suspects) {
      const present = among(suspects);
      suspects = agrees ? suspects.filter((entrant) => !present.includes(entrant)) : present;
    } else if (agrees) {
      seen.add(fixture, rehearsal.sample);
    } else {
      const found = isMended ? [] : await erraticIn(batch, savedSignature(saved) ?? signatureOf(saved.tally), stage);
      for (const { label } of found) {
        erratic.add(label);
        check.warn?.(erraticWarning(label, 'as the run began with'));
      }
      if (found.length > 0) continue;
      const unseen = entrants.filter((entrant) => seen.of(entrant, fixture).sets === 0);
      suspects = isMended ? entrants.filter(hasCode) : unseen.length > 0 ? unseen : entrants;
    }
  }
  if (suspects) throw refusal(check, suspects);
}

/** Refuses to go on unless the bots play the saved games as they did. One that never plays alike twice is let through. */
export async function checkSamePlay(plays: readonly SavedPlay[], check: PlayCheck): Promise<void> {
  try {
    await compare(plays, check);
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    throw new InputError(
      `Cannot resume ${check.folder}, since a bot now fails in a game that it had played. ${error.message}`,
    );
  }
}
