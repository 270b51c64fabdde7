/** What happens to pay a source. The winner of a round is paid on `win`, whether by going out or by a block. */
export type ScoringEvent = 'lay' | 'pass' | 'out' | 'block' | 'win';

/** Somewhere that points come from. Its switch, tallies, columns and wording all follow from this row. */
export interface PointSource {
  /** Its columns are `points_` and this. */
  readonly name: string;
  /** Its name for a reader. */
  readonly label: string;
  /** What a report calls it, if the label is too terse. */
  readonly legend?: string;
  readonly event: ScoringEvent;
  /** The switch that sets its amount. Without one, the position decides. */
  readonly switch?: string;
  readonly help?: string;
  /** The most times that one event pays the amount, if not once. */
  readonly mostTimes?: number;
}

/** By `Source`. */
export const SOURCES = [
  { name: 'award', label: 'award', legend: 'pips left in hands', event: 'win' },
  { name: 'count', label: 'count', legend: 'the open ends', event: 'lay' },
  { name: 'round_bonus', label: 'round bonus', event: 'win' },
  {
    name: 'capicu_bonus',
    label: 'capicú',
    event: 'out',
    switch: 'capicu-bonus',
    help: 'For going out with a non-double that fits two ends',
  },
  {
    name: 'double_blank_bonus',
    label: 'double blank',
    event: 'out',
    switch: 'double-blank-bonus',
    help: 'For going out with 0-0',
  },
  {
    name: 'block_bonus',
    label: 'block bonus',
    event: 'block',
    switch: 'block-bonus',
    help: 'For winning a blocked round',
  },
  { name: 'pass_bonus', label: 'pass bonus', event: 'lay', switch: 'pass-bonus', help: 'For laying two tiles running' },
  {
    name: 'opening_pass_bonus',
    label: 'opening pass bonus',
    event: 'pass',
    switch: 'opening-pass-bonus',
    help: 'For a pass after the lead; doubled for a non-double',
    mostTimes: 2,
  },
] as const satisfies readonly PointSource[];

export type SourceName = (typeof SOURCES)[number]['name'];

type SwitchedSource = Extract<(typeof SOURCES)[number], { switch: string }>;

/** The switches that each set one bonus's points. */
export type BonusSwitch = SwitchedSource['switch'];

export const SWITCHED_SOURCES = SOURCES.filter((source): source is SwitchedSource => 'switch' in source);
