import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { keep, recallOr } from '../common/storage.js';
import { TextField } from '../common/text-field.js';
import { messageOf } from '../common/words.js';
import type { Catalog, Entrant } from '../engine/catalog.js';
import { clerk } from '../engine/workers.js';
import { firstDraft, rulesOf, RulesForm, useRules, type Draft } from '../setup/rules-form.js';
import { isOffered, SeatChoice } from '../setup/seat-choice.js';
import { GameList } from './game-list.js';
import { beginGame, freshSeed } from './saved-games.js';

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

export function Lobby({ catalog }: { catalog: Catalog }): JSX.Element {
  const [choices, choose] = useState(() => firstChoices(catalog));
  const { draft, seats } = choices;
  const [seed, setSeed] = useState(freshSeed);
  const [refusal, setRefusal] = useState<{ choices: Choices; text: string }>();
  const checked = useRules(draft);
  const isDealing = useRef(false);
  const entrantsOf = (players = 0): (Entrant | null)[] =>
    Array.from({ length: players }, (_, seat) => (seat in seats ? seats[seat] : usualEntrant(seat, catalog)));

  async function begin(): Promise<void> {
    const rules = await clerk.call('readRules', rulesOf(draft));
    await beginGame(rules, entrantsOf(rules.players), seed.trim() || undefined);
    keep('setup', choices);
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
            setRefusal({ choices, text: messageOf(error) });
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
          <TextField label="Seed" value={seed} onChange={setSeed} />
          <button class="primary" disabled={checked.error !== undefined}>
            Deal
          </button>
        </div>
        {!checked.error && refusal?.choices === choices && <Alert text={refusal.text} isReply />}
      </form>
      <GameList />
    </div>
  );
}
