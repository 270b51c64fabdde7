import { stringify } from 'csv-stringify/sync';

type Cell = string | number | boolean | null;

/** Rows as RFC 4180 lines. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLines(rows: readonly (readonly Cell[])[]): string {
  return stringify(rows as Cell[][], {
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    cast: { boolean: String },
  });
}

/** One cell, escaped once, for logs that repeat it on millions of lines. */
export function csvCell(text: string): string {
  return csvLines([[text]]).slice(0, -2);
}

/** A header and a line for each row. The first row's keys are the columns. */
export function csvTable(rows: readonly object[]): string {
  return csvLines([Object.keys(rows[0]), ...rows.map((row) => Object.values(row) as Cell[])]);
}
