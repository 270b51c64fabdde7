import { grouped } from '../common/words.js';

/** A whole number as people type it, or `NaN`. */
export function wholeNumberOf(typed: string): number {
  const text = typed.normalize('NFKC').trim();
  return /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, '')) : NaN;
}

export function rangeFault(number: number, least: number, most: number): string | undefined {
  if (number >= least && number <= most) return undefined;
  return `Type a whole number from ${grouped(least)} to ${grouped(most)}.`;
}
