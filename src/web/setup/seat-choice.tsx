import type { JSX } from 'preact';
import type { Catalog, Entrant } from '../engine/catalog.js';

interface Props {
  readonly label: string;
  readonly catalog: Catalog;
  /** `null` is a person. */
  readonly entrant: Entrant | null;
  onChange(entrant: Entrant | null): void;
}

const valueOf = (entrant: Entrant | null): string =>
  entrant ? `${entrant.isGuest ? 'with:' : ''}${entrant.label}` : '';

export function isOffered(entrant: Entrant | null, { entrants }: Catalog): boolean {
  return entrant === null || entrants.some((each) => valueOf(each) === valueOf(entrant));
}

export function SeatChoice({ label, catalog, entrant, onChange }: Props): JSX.Element {
  const choose = (value: string): void => {
    const chosen = catalog.entrants.find((each) => valueOf(each) === value);
    onChange(chosen ? { label: chosen.label, isGuest: chosen.isGuest } : null);
  };
  const options = (guests: boolean): JSX.Element[] =>
    catalog.entrants
      .filter(({ isGuest }) => isGuest === guests)
      .map((each) => (
        <option value={valueOf(each)} title={each.description}>
          {each.label}
        </option>
      ));
  return (
    <label class="field">
      <span>{label}</span>
      <select value={valueOf(entrant)} onChange={(event) => choose(event.currentTarget.value)}>
        {!isOffered(entrant, catalog) && <option value={valueOf(entrant)}>{entrant!.label} (missing)</option>}
        <option value="">A person</option>
        {catalog.guests.length > 0 && <optgroup label="Given with --with">{options(true)}</optgroup>}
        <optgroup label="Built in">{options(false)}</optgroup>
      </select>
    </label>
  );
}
