import { grouped } from '../core/text/values.js';
import type { Estimate } from '../core/stats/intervals.js';

/** How a figure is written for a person. */
export interface Style {
  readonly scale: number;
  readonly unit: string;
  readonly decimals: number;
  readonly signed?: boolean;
}

export const PERCENT: Style = { scale: 100, unit: '%', decimals: 1 };
export const PLAIN: Style = { scale: 1, unit: '', decimals: 1 };
export const WHOLE: Style = { ...PLAIN, decimals: 0 };
export const SIGNED: Style = { ...PLAIN, signed: true };
/** A change in a rate, in percentage points. */
export const POINTS: Style = { ...SIGNED, scale: 100 };

function written(value: number, { scale, unit, signed }: Style, decimals: number): string {
  const digits = Math.abs(value * scale).toFixed(decimals);
  const sign = Number(digits) === 0 ? '' : value < 0 ? '-' : signed ? '+' : '';
  return sign + digits + unit;
}

/** A narrow interval gets more decimals, so that its ends differ. */
function decimalsFor({ low, high }: Estimate, { scale, decimals }: Style): number {
  const width = low === null || high === null ? 0 : (high - low) * scale;
  return width > 0 && width < 3 / Number(`1e${decimals}`) ? decimals + 1 : decimals;
}

export function valueText(estimate: Estimate, style: Style): string {
  return estimate.value === null ? '' : written(estimate.value, style, decimalsFor(estimate, style));
}

export function intervalText(estimate: Estimate, style: Style): string {
  const { low, high } = estimate;
  const decimals = decimalsFor(estimate, style);
  return low === null || high === null ? '' : `${written(low, style, decimals)} to ${written(high, style, decimals)}`;
}

/** A figure with its interval in brackets. */
export function estimateText(estimate: Estimate, style: Style): string {
  const interval = intervalText(estimate, style);
  return valueText(estimate, style) + (interval && ` (${interval})`);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Past `most`, the last place goes to a count of the rest. */
export function listed(all: readonly string[], most = Infinity): string {
  const items = all.length > most ? [...all.slice(0, most - 1), `${all.length - most + 1} more`] : all;
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}
