import type { Estimate } from './intervals.js';

/** A figure's column, and the two of its 95% interval. `null` is an empty cell: too few games to say. */
export type WithInterval<Name extends string> = Record<Name | `${Name}_low` | `${Name}_high`, number | null>;

/** Six decimals are finer than any interval, and keep a machine's last bits out of the files. */
export function rounded(value: number): number;
export function rounded(value: number | null): number | null;
export function rounded(value: number | null): number | null {
  return value === null ? null : Math.round(value * 1e6) / 1e6 + 0;
}

export function withInterval<Name extends string>(name: Name, { value, low, high }: Estimate): WithInterval<Name> {
  return {
    [name]: rounded(value),
    [`${name}_low`]: rounded(low),
    [`${name}_high`]: rounded(high),
  } as WithInterval<Name>;
}

/** The estimate that `withInterval` put in a row. */
export function estimateIn<Name extends string>(row: WithInterval<NoInfer<Name>>, name: Name): Estimate {
  return { value: row[name], low: row[`${name}_low`], high: row[`${name}_high`] };
}
