// A round as the table shows it: each turn, and where things stood before and after it.
import { layoutOf, loadGame, type GameEvent, type GameRecord, type Rules, type ShownLayout } from 'capicu/game';
import { tileOfTurn } from '../table/moves.js';

type EventOf<Type> = Extract<GameEvent, { type: Type }>;
export type RoundEnd = EventOf<'round-end'>;
export type Points = EventOf<'points'>;

export interface Turn {
  readonly seat: number;
  /** As a record writes it. */
  readonly text: string;
  readonly points: readonly Points[];
}

export interface Frame {
  /** By seat. */
  readonly hands: readonly (readonly string[])[];
  readonly boneyard: number;
  /** By side. */
  readonly scores: readonly number[];
}

export interface Story {
  readonly rules: Rules;
  readonly round: number;
  /** The round bonus at stake. */
  readonly bonus: number;
  readonly turns: readonly Turn[];
  /** The table after so many turns, from none to all. */
  readonly frames: readonly Frame[];
  readonly layout: ShownLayout;
  readonly end?: RoundEnd;
  /** The side that won the game in this round. */
  readonly winner?: number;
  /** The turn to come, if the round is unfinished. */
  readonly next?: { readonly seat: number; readonly moves: readonly string[] };
}

/** As much of a story as tells what the round scored. */
export type Tale = Pick<Story, 'rules' | 'round' | 'bonus' | 'turns' | 'end' | 'winner'>;

export function turnsOf(events: readonly GameEvent[]): Turn[] {
  const turns: (Turn & { points: Points[] })[] = [];
  for (const event of events) {
    if (event.type === 'points') turns.at(-1)!.points.push(event);
    if (event.type === 'tile') turns.push({ seat: event.seat, text: event.move, points: [] });
    if (event.type === 'draw' || event.type === 'pass') turns.push({ seat: event.seat, text: event.type, points: [] });
  }
  return turns;
}

function frameAfter({ hands, boneyard, scores }: Frame, { seat, text, points }: Turn, pile: readonly string[]): Frame {
  const drawn = text === 'draw' ? [pile[pile.length - boneyard]] : [];
  return {
    hands: hands.with(seat, [...hands[seat].filter((tile) => tile !== tileOfTurn(text)), ...drawn]),
    boneyard: boneyard - drawn.length,
    scores: points.reduce((sums, { side, points }) => sums.with(side, sums[side] + points), scores),
  };
}

/** `round` counts from 1. The record must be as the engine writes it. */
export function story(record: GameRecord, round: number): Story {
  const game = loadGame({ rules: record.rules, rounds: record.rounds.slice(0, round) });
  const all = game.events();
  const [begins, ends] = [round, round + 1].map((number) =>
    all.findIndex((event) => event.type === 'deal' && event.round === number),
  );
  const events = all.slice(begins, ends < 0 ? undefined : ends);
  const turns = turnsOf(events);
  const end = events.find((event) => event.type === 'round-end');

  const { hands, boneyard } = record.rounds[round - 1];
  const scores = (all[begins - 1] as RoundEnd | undefined)?.scores ?? game.scores.map(() => 0);
  const frames: Frame[] = [{ hands, boneyard: boneyard.length, scores }];
  for (const turn of turns) frames.push(frameAfter(frames.at(-1)!, turn, boneyard));
  // A broken streak takes points away.
  if (end) frames.push({ ...frames.pop()!, scores: end.scores });

  return {
    ...{ rules: game.rules, round, turns, frames, end },
    bonus: (events[0] as EventOf<'deal'>).bonus,
    layout: layoutOf(
      game.rules,
      turns.map(({ text }) => text),
    ),
    winner: events.find((event) => event.type === 'game-end')?.winner,
    next: end ? undefined : { seat: game.seat, moves: game.moves },
  };
}
