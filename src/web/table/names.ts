import type { Rules } from 'capicu/game';

export interface Names {
  /** By seat, as they were given. */
  readonly labels: readonly string[];
  readonly seats: readonly string[];
  readonly sides: readonly string[];
  sideOf(seat: number): number;
}

/** Names that tell every seat and side apart, though the same bot may hold several. */
export function namesOf({ players, teams }: Pick<Rules, 'players' | 'teams'>, given?: readonly string[]): Names {
  const labels = given ?? Array.from({ length: players }, (_, seat) => `Seat ${seat}`);
  const isShared = (label: string): boolean => labels.indexOf(label) !== labels.lastIndexOf(label);
  const seats = labels.map((label, seat) => (isShared(label) ? `${label} (${seat})` : label));
  const team = (side: number): string => {
    const label = labels[side];
    if (label !== labels[side + 2]) return `${seats[side]} & ${seats[side + 2]}`;
    return label === labels[1 - side] || label === labels[3 - side] ? `${label} (${side}, ${side + 2})` : label;
  };
  return { labels, seats, sides: teams ? [team(0), team(1)] : seats, sideOf: (seat) => (teams ? seat % 2 : seat) };
}
