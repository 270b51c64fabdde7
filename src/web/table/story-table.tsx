import type { ComponentChildren, JSX } from 'preact';
import type { Story } from '../engine/story.js';
import { Felt } from './felt.js';
import { tileOfTurn } from './moves.js';
import type { Names } from './names.js';
import type { Placing } from './placing.js';
import type { Scores } from './scoreboard.js';

/** A round after `made` of its turns. */
export interface Moment {
  readonly story: Story;
  readonly made: number;
  readonly names: Names;
}

export function seatToMove({ story, made }: Moment): number | undefined {
  return (story.turns.at(made) ?? story.next)?.seat;
}

export function isRoundOver({ story, made }: Moment): boolean {
  return story.end !== undefined && made === story.turns.length;
}

export function scoresAt({ story: { rules, round, bonus, frames }, made, names }: Moment): Scores {
  return { rules, round, bonus, names, scores: frames[made].scores };
}

interface Props extends Moment {
  readonly near: number;
  /** Whether the other seats' tiles are face up. */
  readonly isOpen: boolean;
  readonly placing?: Placing;
  readonly children: ComponentChildren;
}

export function StoryTable(props: Props): JSX.Element {
  const { story, made, names, near, isOpen, placing, children } = props;
  const { hands, boneyard } = story.frames[made];
  const turns = story.turns.slice(0, made);
  const shown = hands.map((hand) => (isOpen ? hand : hand.length));
  const sitters = { names, turns, hands: shown, toMove: seatToMove(props) };
  const laid = turns.filter(({ text }) => tileOfTurn(text)).length;
  return (
    <Felt {...{ sitters, near, laid, boneyard, placing }} layout={story.layout}>
      {children}
    </Felt>
  );
}
