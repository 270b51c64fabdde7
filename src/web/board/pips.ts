type Pip = readonly [along: number, across: number];

export const halvesOf = (tile: string): number[] => tile.split('-').map(Number);

const grid = (alongs: number[], acrosses: number[]): Pip[] =>
  alongs.flatMap((along) => acrosses.map((across): Pip => [along, across]));

const THREE = [-27, 0, 27];
const FOUR = [-31.5, -10.5, 10.5, 31.5];
const SIDES = [-27, 27];
const CENTRE = grid([0], [0]);
const DIAGONAL = [...grid([-26], [26]), ...grid([26], [-26])];
const CORNERS = grid([-25, 25], [-25, 25]);
const SIX = grid(THREE, [-25, 25]);
const EIGHT = [...grid(THREE, SIDES), ...grid(SIDES, [0])];
const TEN = [...grid(FOUR, SIDES), ...grid([-31.5, 31.5], [0])];

/** By number, from the centre of a half that is 100 wide. */
const PATTERNS: Pip[][] = [
  [],
  CENTRE,
  DIAGONAL,
  [...DIAGONAL, ...CENTRE],
  CORNERS,
  [...CORNERS, ...CENTRE],
  SIX,
  [...SIX, ...CENTRE],
  EIGHT,
  [...EIGHT, ...CENTRE],
  TEN,
  [...TEN, ...CENTRE],
  grid(FOUR, THREE),
];

/** By number, one path that draws all of its pips. */
export const PIP_PATHS = PATTERNS.map((pips) => {
  const radius = pips.length > 9 ? 9 : pips.length > 5 ? 10.5 : 11.5;
  const arc = `a${radius} ${radius} 0 1 0`;
  return pips.map(([x, y]) => `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`).join('');
});

/** By number. Those with like patterns are far apart in hue. */
export const PIP_COLOURS = [
  'none',
  '#0b7285',
  '#237a2f',
  '#c2255c',
  '#7a4a1e',
  '#1a44b0',
  '#1f2328',
  '#8a2bb5',
  '#0a7a55',
  '#c41e1e',
  '#1468c4',
  '#c25400',
  '#3a3550',
];
