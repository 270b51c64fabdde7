const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

/** The standard normal distribution function, by Marsaglia's series (Journal of Statistical Software, 2004). */
function normalCdf(z: number): number {
  if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
  let sum = z;
  for (let term = z, odd = 3; Math.abs(term) > 1e-17; odd += 2) sum += term *= (z * z) / odd;
  return 0.5 + (sum * Math.exp((-z * z) / 2)) / ROOT_TWO_PI;
}

/** Where a rising function reaches `value`, between `low` and `high`. */
export function solveRising(f: (x: number) => number, value: number, low: number, high: number): number {
  for (let step = 0; step < 80; step++) {
    const middle = (low + high) / 2;
    if (f(middle) < value) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The chance that Student's t lies within ±t (Abramowitz and Stegun, 26.7.3 and 26.7.4). */
function studentWithin(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const cos = Math.cos(angle);
  const odd = freedom % 2;
  let sum = 0;
  for (let power = odd, term = odd ? cos : 1; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

const known = new Map<string, number>();

/** How many standard errors a two-sided interval reaches, when it may miss with probability `alpha`. */
export function criticalValue(freedom: number, alpha = 0.05): number {
  const key = `${freedom} ${alpha}`;
  let value = known.get(key);
  if (value === undefined) {
    if (freedom <= 200) {
      value = solveRising((t) => studentWithin(t, freedom), 1 - alpha, 0, 1e6);
    } else {
      const z = solveRising(normalCdf, 1 - alpha / 2, 0, 8);
      value = z + (z * z * z + z) / (4 * freedom);
    }
    if (known.size > 1000) known.clear();
    known.set(key, value);
  }
  return value;
}
