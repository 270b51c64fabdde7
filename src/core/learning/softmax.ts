// Math.exp and Math.log differ between engines in their last bits, so these use only arithmetic, which does not.

/** e to a power of up to 40, to at least eight digits, and the same in every engine. */
export function exp(power: number): number {
  if (power < -40) return 0;
  const x = power / 256;
  let value = 1 + x * (1 + (x / 2) * (1 + (x / 3) * (1 + (x / 4) * (1 + (x / 5) * (1 + (x / 6) * (1 + x / 7))))));
  for (let squarings = 0; squarings < 8; squarings++) value *= value;
  return value;
}

/** For 1 or more, to about nine digits. */
export function log(value: number): number {
  let halvings = 0;
  for (; value > Math.SQRT2; value /= 2) halvings++;
  const x = (value - 1) / (value + 1);
  const square = x * x;
  return halvings * Math.LN2 + 2 * x * (1 + square * (1 / 3 + square * (1 / 5 + square * (1 / 7 + square / 9))));
}

/** Turns the scores from place `first` up to `end` into chances, and their logarithms, at the same places. */
export function softmax(
  scores: Float32Array,
  first: number,
  end: number,
  chances: Float64Array,
  logs: Float64Array,
): void {
  let top = -Infinity;
  let total = 0;
  for (let at = first; at < end; at++) top = Math.max(top, scores[at]);
  for (let at = first; at < end; at++) total += chances[at] = exp(scores[at] - top);
  const shift = top + log(total);
  for (let at = first; at < end; at++) {
    chances[at] /= total;
    logs[at] = scores[at] - shift;
  }
}
