import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { go } from '../common/route.js';
import { keep, recallOr } from '../common/storage.js';
import { messageOf } from '../common/words.js';
import type { Catalog, Entrant } from '../engine/catalog.js';
import { clerk } from '../engine/workers.js';
import { firstDraft, rulesOf, RulesForm, useRules, type Draft } from '../setup/rules-form.js';
import { isOffered, SeatChoice } from '../setup/seat-choice.js';
import { GameList } from './game-list.js';
import { newGameId, saveGame } from './saved-games.js';

const USUAL_BOT: Entrant = { label: 'heuristic', isGuest: false };

interface Choices {
  readonly draft: Draft;
  /** By seat, where one has been chosen. */
  readonly seats: Readonly<Record<number, Entrant | null>>;
}

/** What the command named comes before what was chosen last time. */
function firstChoices(catalog: Catalog): Choices {
  const last = recallOr<Choices>('setup', { draft: firstDraft(catalog), seats: {} });
  const seated = Object.values(last.seats);
  const keepsSeats =
    seated.every((entrant) => isOffered(entrant, catalog)) &&
    (catalog.guests.length === 0 || seated.some((entrant) => entrant?.isGuest));
  return { draft: catalog.rules ? firstDraft(catalog) : last.draft, seats: keepsSeats ? last.seats : {} };
}

function usualEntrant(seat: number, { guests }: Catalog): Entrant | null {
  if (seat === 0) return null;
  return guests.length > 0 ? { label: guests[(seat - 1) % guests.length].label, isGuest: true } : USUAL_BOT;
}

function labelsOf(entrants: readonly (Entrant | null)[]): string[] {
  const isAlone = entrants.filter((entrant) => entrant === null).length === 1;
  return entrants.map((entrant, seat) => entrant?.label ?? (isAlone ? 'You' : `Player ${seat}`));
}

const freshSeed = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000);

export function Lobby({ catalog }: { catalog: Catalog }): JSX.Element {
  const [{ draft, seats }, setChoices] = useState(() => firstChoices(catalog));
  const [seed, setSeed] = useState(freshSeed);
  const [fault, setFault] = useState<string>();
  const checked = useRules(draft);
  const isDealing = useRef(false);
  function choose(choices: Choices): void {
    setFault(undefined);
    setChoices(choices);
  }
  const entrantsOf = (players = 0): (Entrant | null)[] =>
    Array.from({ length: players }, (_, seat) => (seat in seats ? seats[seat] : usualEntrant(seat, catalog)));

  async function begin(): Promise<void> {
    const rules = await clerk.call('checkRules', rulesOf(draft));
    const entrants = entrantsOf(rules.players);
    const record = await clerk.call('start', rules, seed.trim() || freshSeed(), labelsOf(entrants));
    const id = newGameId();
    saveGame(id, { record, entrants });
    keep('setup', { draft, seats });
    go(`game/${id}`);
  }

  return (
    <div class="lobby">
      <form
        class="panel"
        onSubmit={(event) => {
          event.preventDefault();
          if (isDealing.current) return;
          isDealing.current = true;
          begin().catch((error: unknown) => {
            isDealing.current = false;
            setFault(messageOf(error));
          });
        }}
      >
        {catalog.busyPort && (
          <p class="alert" role="note">
            Port {catalog.busyPort} was in use, so this table has another address. A browser keeps games by address: to
            see those saved there, stop what is using that port and run capicu play again.
          </p>
        )}
        <h2>A new game</h2>
        <RulesForm {...{ catalog, draft, checked }} onChange={(draft) => choose({ draft, seats })} />
        <fieldset class="switches">
          <legend>Who sits where</legend>
          {entrantsOf(checked.latest?.players).map((entrant, seat) => (
            <SeatChoice
              label={`Seat ${seat}${checked.latest!.teams ? `, with ${(seat + 2) % 4}` : ''}`}
              {...{ catalog, entrant }}
              onChange={(chosen) => choose({ draft, seats: { ...seats, [seat]: chosen } })}
            />
          ))}
        </fieldset>
        <div class="row">
          <label class="field">
            <span>Seed</span>
            <input value={seed} autocapitalize="none" onInput={(event) => setSeed(event.currentTarget.value)} />
          </label>
          <button class="primary" disabled={checked.error !== undefined}>
            Deal
          </button>
        </div>
        {!checked.error && <Alert text={fault} isReply />}
      </form>
      <GameList />
    </div>
  );
}
