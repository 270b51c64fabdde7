import { keyOf, narrowed, opposite, partsOf, widenings, withoutTest, type Draft } from './drafts.js';
import type { Regression } from './regression.js';

/** A line of a fit in progress. */
export interface Fitted {
  readonly draft: Draft;
  /** Its place in the user's playbook; none for one that was found. */
  readonly own?: number;
  readonly points: number;
  /** What it has explained of a pair's change, over the last few steps. */
  readonly merit: number;
}

/** The squares of estimates over their errors: above the first a line is added, and below the second, dropped. */
const CLEAR = 9;
const DOUBTFUL = 2.5;
const MOST_CHANGES = 16;
/** A line is replaced only by one that explains this many times as much. */
const BETTER = 1.3;
const PART = 0.3;

/** Each part costs a little, so that of two lines that do as well, the shorter is kept. */
const forLength = (draft: Draft): number => 1 - 0.11 * partsOf(draft);

/** Puts in a line's place one with a part less, where that part does less than a share of what a weak line does. */
function shorten(regression: Regression, drafts: readonly Draft[], found: readonly number[]): void {
  const price = PART * found.map((column) => regression.gain(column)).sort((a, b) => a - b)[found.length >> 2];
  const keys = drafts.map(keyOf);
  for (const line of found) {
    for (const shorter of widenings(drafts[line]).map((draft) => keys.indexOf(keyOf(draft)))) {
      if (shorter < 0 || regression.chosen.has(shorter) || !regression.chosen.has(line)) continue;
      regression.toggle(shorter);
      regression.toggle(regression.gain(line) - regression.gain(shorter) < price ? line : shorter);
    }
  }
}

/**
 * Adds and drops columns until no change is worth it, with at most `room` found lines. The columns are `lines`, which
 * are chosen already, and then the shortlist.
 */
export function select(
  regression: Regression,
  lines: readonly Fitted[],
  shortlist: readonly Draft[],
  room: number,
  pairs: number,
): void {
  const drafts = [...lines.map(({ draft }) => draft), ...shortlist];
  const found = (): number[] =>
    [...regression.chosen].filter((column) => drafts[column] && lines[column]?.own === undefined);
  // One step's luck should not undo a line that has long done well, but a newcomer that takes over its work should.
  const before = lines.map((_, column) => regression.gain(column));
  const standing = (column: number): number => {
    const gain = regression.gain(column);
    const remembered =
      column < lines.length ? lines[column].merit * pairs * Math.min(1, gain / before[column] || 0) : gain;
    return ((gain + remembered) / 2) * forLength(drafts[column]);
  };
  const clarity = (column: number): number =>
    (regression.significance(column) * standing(column)) / regression.gain(column) / forLength(drafts[column]) || 0;
  const least = (columns: number[], by: (column: number) => number): number | undefined =>
    columns.reduce<number | undefined>(
      (best, column) => (best === undefined || by(column) < by(best) ? column : best),
      undefined,
    );
  const untried = new Set(shortlist.map((_, at) => lines.length + at));

  shorten(regression, drafts, found());
  for (const column of regression.chosen) untried.delete(column);
  for (let changes = 0; changes < MOST_CHANGES;) {
    const clear = [...untried].filter((column) => regression.isNew(column) && regression.significance(column) > CLEAR);
    const best = least(clear, (column) => -standing(column));
    if (best === undefined) break;
    untried.delete(best);
    regression.toggle(best);
    const weakest = least(found(), (column) => standing(column) / (column === best ? BETTER : 1))!;
    if (found().length > room || clarity(weakest) < DOUBTFUL) regression.toggle(weakest);
    if (regression.chosen.has(best)) changes++;
  }
  for (let weakest; (weakest = least(found(), clarity)) !== undefined && clarity(weakest) < DOUBTFUL;)
    regression.toggle(weakest);
}

/**
 * Where a line all but cancels its parent, says the same the other way round: "+14, and -14 if X" becomes "0, and +14
 * unless X". The parent is then likely to be dropped.
 */
export function withoutCancelling(given: readonly Fitted[]): Fitted[] {
  const lines = [...given];
  for (const [at, child] of given.entries()) {
    for (const test of child.own === undefined && lines[at] === child ? child.draft.tests : []) {
      const [wider, reverse] = [withoutTest(child.draft, test), opposite(test)];
      if (wider.eachEnd !== child.draft.eachEnd) continue;
      const place = lines.findIndex(({ draft }) => keyOf(draft) === keyOf(wider));
      const draft = reverse && narrowed(wider, reverse);
      if (place < 0 || !draft || lines.some((line) => keyOf(line.draft) === keyOf(draft))) continue;
      const parent = lines[place];
      if (parent.own !== undefined || Math.abs(parent.points + child.points) > Math.abs(parent.points) / 3) continue;
      lines[place] = { ...parent, points: parent.points + child.points, merit: 0 };
      lines[at] = { ...child, draft, points: -child.points };
      break;
    }
  }
  return lines;
}
