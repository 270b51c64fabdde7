import type { Config } from 'vega-lite';
import type { Estimate } from '../../core/stats/intervals.js';
import type { Style } from '../figures.js';

// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
export const BLUE = '#0072b2';
export const ORANGE = '#d55e00';
const PALETTE = [BLUE, '#e69f00', '#56b4e9', ORANGE, '#009e73', '#f0e442', '#cc79a7', '#000000'];
export const INK = '#1a1a1a';
export const GREY = '#666666';

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 14;
export const PLOT_WIDTH = 520;

/** Every chart is drawn in both layouts, and the page shows the one that suits the screen. */
export interface Layout {
  readonly name: 'wide' | 'narrow';
  /** The width of a plot that has only an axis of numbers beside it. */
  readonly plotWidth: number;
  /** How many letters fit across the whole chart. */
  readonly columns: number;
  readonly padding: number;
}

export const WIDE: Layout = { name: 'wide', plotWidth: PLOT_WIDTH + 100, columns: 110, padding: 12 };
/** For a phone 390 px wide, which has 358 px between the page's margins. */
export const NARROW: Layout = { name: 'narrow', plotWidth: 280, columns: 50, padding: 2 };

export const CONFIG: Config = {
  font: 'Helvetica, Arial, sans-serif',
  background: '#ffffff',
  aria: false,
  view: { stroke: null },
  title: { anchor: 'start', fontSize: 16, color: INK, subtitleColor: GREY, subtitlePadding: 6, offset: 14 },
  axis: {
    labelFontSize: FONT_SIZE,
    titleFontSize: FONT_SIZE,
    titlePadding: 8,
    gridColor: '#e6e6e6',
    labelLimit: 0,
    labelFlush: false,
  },
  legend: { orient: 'bottom', labelFontSize: FONT_SIZE, titleFontSize: FONT_SIZE, labelLimit: 0 },
  text: { fontSize: FONT_SIZE, color: INK },
};

/** An estimate in the units of its axis, such as percent. */
export function plotted({ value, low, high }: Estimate, { scale }: Style): Estimate {
  const scaled = (figure: number | null): number | null => (figure === null ? null : figure * scale);
  return { value: scaled(value), low: scaled(low), high: scaled(high) };
}

/** A colour of its own for each of the first 41 series. Past the palette, neighbours differ in hue and in lightness. */
export function colourOf(index: number): string {
  return PALETTE[index] ?? `hsl(${((index * 4) % 11) * 33}, 60%, ${[82, 26, 58][index % 3]}%)`;
}
