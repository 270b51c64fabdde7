export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function grouped(number: number): string {
  return number.toLocaleString('en');
}

export function counted(count: number, thing: string): string {
  return `${grouped(count)} ${thing}${count === 1 ? '' : 's'}`;
}

const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: 'negative' } as const;

export function tenths(number: number): string {
  return number.toLocaleString('en', TENTHS);
}

/** A chance, to a tenth of a percent. */
export function percentage(chance: number): string {
  return `${tenths(100 * chance)}%`;
}

export function signed(number: number): string {
  return number.toLocaleString('en', { ...TENTHS, signDisplay: 'exceptZero' });
}
