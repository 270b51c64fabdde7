/** Two entrants, by number, and how many of their games the first won: more than none, and fewer than all. */
export interface Pairing {
  readonly first: number;
  readonly second: number;
  readonly wins: number;
  readonly games: number;
}

const MOST_STEPS = 200;
const SETTLED = 1e-10;

/** The Bradley-Terry model: the chance of a win, given the lead in strength. */
export function winChance(lead: number): number {
  return 1 / (1 + Math.exp(-lead));
}

/** The likelihood's curvature at these strengths. */
function information(pairings: readonly Pairing[], strengths: readonly number[]): Float64Array[] {
  const matrix = strengths.map(() => new Float64Array(strengths.length));
  for (const { first, second, games } of pairings) {
    const lead = strengths[first] - strengths[second];
    const weight = games * winChance(lead) * winChance(-lead);
    matrix[first][first] += weight;
    matrix[second][second] += weight;
    matrix[first][second] -= weight;
    matrix[second][first] -= weight;
  }
  return matrix;
}

/** Solves `matrix · x = values` by elimination, using up `matrix`. Only differences are fixed, so the last `x` is 0. */
function solve(matrix: Float64Array[], values: readonly number[]): number[] {
  const free = values.length - 1;
  const x = values.with(free, 0);
  for (let pivot = 0; pivot < free; pivot++) {
    for (let row = 0; row < free; row++) {
      if (row === pivot) continue;
      const factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (let column = pivot; column < free; column++) matrix[row][column] -= factor * matrix[pivot][column];
      x[row] -= factor * x[pivot];
    }
  }
  return x.map((value, row) => value / matrix[row][row]);
}

/** The most likely strengths, up to a constant, by Newton's method from `start`. The pairings must link everyone. */
export function fitStrengths(pairings: readonly Pairing[], start: readonly number[]): number[] {
  let strengths = [...start];
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const surplus = strengths.map(() => 0);
    for (const { first, second, wins, games } of pairings) {
      const unexpected = wins - games * winChance(strengths[first] - strengths[second]);
      surplus[first] += unexpected;
      surplus[second] -= unexpected;
    }
    const step = solve(information(pairings, strengths), surplus);
    const span = Math.max(...step) - Math.min(...step);
    if (span < SETTLED) break;
    // A step shortened so cannot lower a logistic likelihood, however far off the start is.
    const damping = Math.log1p(span) / span;
    strengths = strengths.map((strength, entrant) => strength + damping * step[entrant]);
  }
  return strengths;
}

/** By pairing, how far one more win for its first entrant would move a sum of strengths whose weights add up to 0. */
export function sensitivities(
  pairings: readonly Pairing[],
  strengths: readonly number[],
  weights: readonly number[],
): number[] {
  const pull = solve(information(pairings, strengths), weights);
  return pairings.map(({ first, second }) => pull[first] - pull[second]);
}
