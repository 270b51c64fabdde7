import type { ComponentChildren, JSX } from 'preact';
import type { Story } from '../engine/story.js';
import { Felt } from './felt.js';
import { tileOfTurn } from './moves.js';
import type { Names } from './names.js';
import type { Placing } from './placing.js';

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

export function Scoreboard({ story, made, names }: Moment): JSX.Element {
  return (
    <section class="scoreboard" aria-label="Scores">
      <p>
        <b>Round {story.round}</b> {story.rules.preset} to {story.rules.target}
        {story.bonus > 0 && `, round bonus ${story.bonus}`}
      </p>
      <dl>
        {story.frames[made].scores.map((score, side) => (
          <div data-side={side}>
            <dt title={names.sides[side]}>{names.sides[side]}</dt>
            <dd>{score}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

interface Props extends Moment {
  readonly near: number;
  /** Whose tiles are face up while the round lasts. */
  isOpen(seat: number): boolean;
  readonly placing?: Placing;
  readonly children: ComponentChildren;
}

export function StoryTable(props: Props): JSX.Element {
  const { story, made, names, near, isOpen, placing, children } = props;
  const { hands, boneyard } = story.frames[made];
  const turns = story.turns.slice(0, made);
  const shown = hands.map((hand, seat) => (isOpen(seat) || isRoundOver(props) ? hand : hand.length));
  const sitters = { names, turns, hands: shown, toMove: seatToMove(props) };
  const laid = turns.filter(({ text }) => tileOfTurn(text)).length;
  return (
    <Felt {...{ sitters, near, laid, boneyard, placing }} layout={story.layout}>
      {children}
    </Felt>
  );
}
