import type { ShownLayout } from 'capicu/game';
import type { ComponentChildren, JSX } from 'preact';
import { Board } from '../board/board.js';
import { endsAfter } from './moves.js';
import type { Placing } from './placing.js';
import { Seat, type Sitters } from './seat.js';

interface Props {
  readonly sitters: Sitters;
  /** The seat at the foot of the table. */
  readonly near: number;
  readonly layout: ShownLayout;
  /** How many of the layout's tiles to show. */
  readonly laid: number;
  readonly boneyard: number;
  readonly placing?: Placing;
  /** What lies before the near seat. */
  readonly children: ComponentChildren;
}

/** The table, with the turn going round it anticlockwise. On a narrow screen the other seats line its far edge. */
export function Felt({ sitters, near, layout, laid, boneyard, placing, children }: Props): JSX.Element {
  const players = sitters.hands.length;
  const others = Array.from({ length: players - 1 }, (_, after) => (
    <Seat {...sitters} seat={(near + after + 1) % players} />
  ));
  const aside = others.length < 3 ? 0 : others.length < 6 ? 1 : 2;
  const count = endsAfter(layout, laid).reduce((sum, { counts }) => sum + counts, 0);
  return (
    <section class="felt" aria-label="Table" data-seats={players}>
      <div class="others">
        <div class="right">{others.slice(0, aside)}</div>
        <div class="far">{others.slice(aside, others.length - aside)}</div>
        <div class="left">{others.slice(others.length - aside)}</div>
      </div>
      <div class="middle">
        <Board layout={layout} laid={laid} targets={placing?.targets} onTarget={placing?.onTarget} />
      </div>
      <div class="near">
        <div class="near-line">
          <Seat {...sitters} seat={near} bare />
          <dl class="tallies">
            <div>
              <dt>Count</dt>
              <dd>{count}</dd>
            </div>
            {boneyard > 0 && (
              <div>
                <dt>Boneyard</dt>
                <dd>{boneyard}</dd>
              </div>
            )}
          </dl>
        </div>
        {children}
      </div>
    </section>
  );
}
