import type { Advice, MoveRow } from 'capicu/game';
import type { JSX } from 'preact';
import { Tile } from '../board/tile.js';
import { grouped, percentage, signed, tenths } from '../common/words.js';
import { moveWords, tileOfTurn } from './moves.js';
import type { Names } from './names.js';

type Row = Advice['moves'][number] & Partial<Pick<MoveRow, 'played' | 'best'>>;

const between = (low: number, high: number): string => `${tenths(100 * low)} to ${tenths(100 * high)}`;

/** What a move gives up: in chance, or in points where the chances tie. */
export function Loss({ row }: { row: Row }): JSX.Element {
  return row.win_chance_loss === 0 ? (
    <>
      {tenths(row.loss!)} points
      <small>{`${tenths(row.loss_low!)} to ${tenths(row.loss_high!)}`}</small>
    </>
  ) : (
    <>
      {percentage(row.win_chance_loss!)}
      <small>{between(row.win_chance_loss_low!, row.win_chance_loss_high!)}</small>
    </>
  );
}

export function WorthTable({ rows }: { rows: readonly Row[] }): JSX.Element {
  const moves = rows.map(({ move }) => move);
  return (
    <table class="worth moves" aria-label="Each move's worth">
      <thead>
        <tr>
          <th class="spoken">Move</th>
          <th>Win chance</th>
          <th>Behind best</th>
          <th>Round margin</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, rank) => (
          <tr data-move={row.move}>
            <th scope="row">
              {moveWords(row.move, moves)} {rank === 0 && <mark>best</mark>}{' '}
              {row.played && <mark class="played">played</mark>}
            </th>
            <td>
              {percentage(row.win_chance!)}
              <small>{row.win_chance_low === 1 ? 'sure' : between(row.win_chance_low!, row.win_chance_high!)}</small>
            </td>
            <td>{row.loss_low || row.loss_high || row.win_chance_loss ? <Loss row={row} /> : '–'}</td>
            <td>
              {signed(row.margin!)}
              <small>{`${signed(row.margin_low!)} to ${signed(row.margin_high!)}`}</small>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const percent = (chance: number): number => Math.round(100 * chance);

function Holders({ advice, names, seat }: AdviceProps): JSX.Element {
  const columns = names.seats.slice(1).map((_, after) => ({
    name: names.seats[(seat + after + 1) % names.seats.length],
    chances: advice.holds.filter((held) => held.seat === after + 1) as Advice['boneyard'],
  }));
  if (advice.boneyard.length > 0) columns.push({ name: 'Boneyard', chances: advice.boneyard });
  return (
    <div class="holders" tabIndex={0} role="region" aria-label="Who probably holds what">
      <table>
        <thead>
          <tr>
            <th>Tile</th>
            {columns.map(({ name }) => (
              <th title={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns[0].chances.map(({ tile }, row) => (
            <tr>
              <th scope="row">
                <Tile tile={tile} /> {tile}
              </th>
              {columns.map(({ chances }) => {
                const { chance, chance_low: low, chance_high: high } = chances[row];
                return (
                  <td style={{ '--chance': `${percent(chance!)}%` }}>
                    {percent(chance!)}%<small>{`${percent(low!)}–${percent(high!)}`}</small>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface AdviceProps {
  readonly advice: Advice;
  readonly names: Names;
  /** The seat that is advised. */
  readonly seat: number;
}

export function bestWords({ best, moves }: Advice): string {
  if (!tileOfTurn(best)) return `No tile fits: ${best}.`;
  const words = moveWords(
    best,
    moves.map(({ move }) => move),
  );
  if (moves[0].win_chance_low === 1) return `Best: ${words}, which wins the game.`;
  const next = moves.at(1);
  const isClose = next && (next.win_chance_loss === 0 ? next.loss_low! : next.win_chance_loss_low!) <= 0;
  return `Best: ${words}${isClose ? ', but it is too close to call' : ''}.`;
}

export function AdvicePanel(props: AdviceProps): JSX.Element {
  const { advice } = props;
  return (
    <section class="panel" aria-label="Advice">
      <h2>{bestWords(advice)}</h2>
      {tileOfTurn(advice.best) && <WorthTable rows={advice.moves} />}
      <h2>Who probably holds what</h2>
      <Holders {...props} />
      <p class="aside">
        A margin is the round's points less the best other side's. From {grouped(advice.samples)} deals, with{' '}
        {advice.policy} playing on, and 95% intervals.
      </p>
    </section>
  );
}
