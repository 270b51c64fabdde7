import type { Rules } from 'capicu/game';
import type { JSX } from 'preact';

export function BonusList({ rules: { bonuses } }: { rules: Rules }): JSX.Element | null {
  if (bonuses.length === 0) return null;
  return (
    <section class="panel" aria-label="Bonuses">
      <h2>Bonuses</h2>
      {bonuses.map((line) => (
        <code>{line}</code>
      ))}
    </section>
  );
}
