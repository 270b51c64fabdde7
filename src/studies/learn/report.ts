import { estimateIn } from '../../core/stats/columns.js';
import { grouped } from '../../core/text/values.js';
import { counted, estimateText, intervalText, PERCENT, valueText } from '../../output/figures.js';
import type { Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import type { CurveRow, ModelRow } from './assess.js';

interface Found {
  readonly validation: readonly ModelRow[];
  readonly trace: readonly CurveRow[];
}

function rateCells(row: CurveRow | ModelRow): string[] {
  const rate = estimateIn(row, 'win_rate');
  return [grouped(row.games), valueText(rate, PERCENT), intervalText(rate, PERCENT)];
}

const RATE_HEADER = ['games', 'win rate', '95% interval'];

export function validationTable({ validation }: Found): TextTable {
  const rows = validation.map((row) => [row.opponent, ...rateCells(row)]);
  return { header: ['on unseen deals, against', ...RATE_HEADER], rows };
}

export function learnVerdict({ validation }: Found, sides: number): string {
  if (validation.some(({ games }) => games === 0)) return 'The run stopped before the model was validated.';
  const even = 1 / sides;
  const isAhead = ({ win_rate_low: low }: ModelRow): boolean => (low ?? 0) > even;
  const isBehind = ({ win_rate_high: high }: ModelRow): boolean => (high ?? 1) < even;
  const among = sides > 2 ? `, as one of ${sides} sides` : '';
  const sentences = validation.map((row) => {
    const standing = isAhead(row) ? 'beats' : isBehind(row) ? 'loses to' : 'is not clearly better or worse than';
    const rate = estimateText(estimateIn(row, 'win_rate'), PERCENT);
    return `The model ${standing} ${row.opponent}: it won ${rate} of ${counted(row.games, 'game')} on unseen deals${among}.`;
  });
  const advice = validation.every(isAhead) ? [] : ['More --rounds usually make it stronger.'];
  return [...sentences, ...advice].join('\n');
}

export function learnExhibits(found: Found, sides: number): Exhibits {
  const { validation, trace } = found;
  const axis = 'Games won (%)';
  const points = trace.map((row) => ({ at: row.rounds, ...estimateIn(row, 'win_rate') }));
  const estimates = validation.map((row) => estimateIn(row, 'win_rate'));
  return {
    charts: [
      {
        kind: 'sweep',
        title: `The learning curve, against ${validation[0].opponent}`,
        note: 'With 95% intervals. Every point plays the same deals, which training and validation never see. The dashed line is an even result.',
        setting: 'Rounds trained',
        axis,
        style: PERCENT,
        reference: 1 / sides,
        lines: [{ label: '', points }],
      },
      {
        kind: 'intervals',
        title: 'The finished model, on unseen deals',
        note: 'With 95% intervals. The dashed line is an even result.',
        labelAxis: 'Opponent',
        labels: validation.map(({ opponent }) => opponent),
        panels: [{ axis, style: PERCENT, reference: 1 / sides, estimates }],
      },
    ],
    tables: [validationTable(found)],
    details: {
      'The learning curve': {
        header: ['rounds trained', ...RATE_HEADER],
        rows: trace.map((row) => [grouped(row.rounds), ...rateCells(row)]),
      },
    },
  };
}
