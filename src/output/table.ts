import stringWidth from 'string-width';

// Control characters, line separators, and the marks that reverse the direction of the text after them.
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
// A figure or a range of them, such as 1,000, -2.5, 64.1%, ±0.3 or [63.8%, 64.4%]; or a dash in place of one.
const NUMERIC = /^(?:[\d\s.,%+\-–−±()[\]]|(?<=[\d%] )to(?= ))*$/;
const GAP = '  ';

export interface TextTable {
  readonly header: string[];
  readonly rows: string[][];
}

/** `text` with anything that a terminal would obey spelt out as an escape, so that it stays text on one line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Whether a column's cells are figures, which line up to the right. */
export function isNumeric(cells: readonly string[]): boolean {
  return cells.every((cell) => NUMERIC.test(cell)) && cells.some((cell) => /\d/.test(cell));
}

function alignColumn(cells: string[]): string[] {
  // Measuring graphemes would take most of a replay's time.
  const widths = cells.map((cell) => (/^[ -~]*$/.test(cell) ? cell.length : stringWidth(cell)));
  const width = widths.reduce((a, b) => Math.max(a, b));
  const numeric = isNumeric(cells.slice(1));
  return cells.map((cell, row) => {
    const padding = ' '.repeat(width - widths[row]);
    return numeric ? padding + cell : cell + padding;
  });
}

/** Aligned columns, with figures to the right. The last line has no line break after it. */
export function renderTable(header: string[], rows: string[][]): string {
  const lines = [header, ...rows];
  const columns = header.map((_, column) => alignColumn(lines.map((cells) => printable(cells[column] ?? ''))));
  const renderLine = (row: number): string => columns.map((cells) => cells[row]).join(GAP);
  return lines.map((_, row) => renderLine(row).trimEnd()).join('\n');
}
