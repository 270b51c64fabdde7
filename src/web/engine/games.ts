import { learned } from 'capicu/bots';
import { collectWarnings, loadGame, loadModels, newGame, readPlaybook } from 'capicu/game';
import type { Game, GameRecord, Strategy } from 'capicu/game';
import type { Guest } from '../manifest.js';
import { tileOfTurn } from '../table/moves.js';
import type { Entrant } from './catalog.js';
import { explainThrow, loadGuest } from './guests.js';

/** A game being played. It is all that a worker needs, so a new one can take over at any turn. */
export interface Sitting {
  readonly record: GameRecord;
  /** By seat. A person is `null`. */
  readonly entrants: readonly (Entrant | null)[];
}

/** Where the guests are. */
interface Site {
  readonly guests: readonly Guest[];
  readonly base: string;
}

interface Stepped {
  readonly record: GameRecord;
  readonly fault?: string;
  readonly warnings: readonly string[];
}

/** Those of the live game's bots alone. */
let warnings = collectWarnings();

/** The game that was last stepped, with its bots, and the sitting that it has reached. */
let live: { readonly game: Game; readonly sitting: string } | undefined;

/** By text, since a game knows its bots by their strategies. */
const playbooks = new Map<string, Strategy>();

function strategyOf(playbook: string): Strategy {
  if (!playbooks.has(playbook)) playbooks.set(playbook, readPlaybook(playbook));
  return playbooks.get(playbook)!;
}

async function ask(game: Game, { label, isGuest, playbook }: Entrant, { guests, base }: Site): Promise<string> {
  if (playbook !== undefined) return game.ask(strategyOf(playbook));
  await loadModels();
  if (!isGuest) return game.ask(label);
  const guest = guests.find((each) => each.label === label);
  if (!guest) throw new Error('It is not at this table. Give it to capicu play with --with, and reload.');
  return game.ask(await loadGuest(guest, base));
}

/** Bots are asked again for this round's turns, so that their random streams stand where they did. */
async function resume({ record, entrants }: Sitting, site: Site): Promise<Game> {
  warnings = collectWarnings();
  const game = loadGame(record, { round: record.rounds.length });
  for (const turn of record.rounds.at(-1)!.turns.filter(tileOfTurn)) {
    const entrant = entrants[game.seat];
    // A bot that fails is reported when its own turn comes.
    if (entrant) await ask(game, entrant, site).catch(() => undefined);
    game.play(turn);
  }
  return game;
}

/** Refuses `learned` where no model suits, before a game is saved under its name. */
export async function start(rules: object, seed: string, seats: readonly string[]): Promise<GameRecord> {
  const game = newGame({ rules, seed, seats });
  if (seats.includes(learned.name!)) await loadModels().then(() => learned.create({}, game.rules));
  return game.record();
}

/** Plays `move`, or else that of the bot whose turn it is. Whatever a bot throws, the record is whole. */
export async function step(sitting: Sitting, site: Site, move?: string): Promise<Stepped> {
  const { entrants } = sitting;
  const game = live?.sitting === JSON.stringify([sitting.record, entrants]) ? live.game : await resume(sitting, site);
  const { seats } = sitting.record;
  let fault: string | undefined;
  let culprit = `${seats![game.seat]}, in seat ${game.seat}, could not move.`;
  try {
    const chosen = move ?? (await ask(game, entrants[game.seat]!, site));
    culprit = 'A bot failed as the round ended.';
    game.play(chosen);
  } catch (error) {
    fault = `${culprit} ${explainThrow(error)}`;
  }
  const record = { ...game.record(), seats };
  live = { game, sitting: JSON.stringify([record, entrants]) };
  return { record, fault, warnings: [...warnings] };
}
