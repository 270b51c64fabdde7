import { NO_CHANCES } from '../core/game/trial.js';
import { estimateIn, withInterval } from '../core/stats/columns.js';
import { progressDisplay } from '../output/progress.js';
import { csvTable } from '../output/csv.js';
import { runAnalysis, type AnalyzeResult } from '../studies/analyze/analyze.js';
import type { CostlyMove } from '../studies/analyze/ledger.js';
import { ANALYZE_OPTIONS } from '../studies/analyze/options.js';
import { analysisText } from './analyze-text.js';
import type { Command } from './command.js';
import { refuseRepeats, typeableOptions } from './study-command.js';
import { printMessage, reserveOutput } from './terminal.js';

/** Fixes the order of the columns, and fills the row of an entrant with no costly move. */
const NO_MOVE: Record<Exclude<keyof CostlyMove, 'nth' | keyof typeof NO_CHANCES>, null> = {
  game: null,
  round: null,
  turn: null,
  seat: null,
  played: null,
  best: null,
  loss: null,
  loss_low: null,
  loss_high: null,
  stage: null,
  mistake: null,
  command: null,
  picked: null,
};

/** A move's columns, with its chances after `nth`. */
function figuresOf(move: object, nth: object): object {
  const others = Object.entries(move).filter(([key]) => !(key in NO_CHANCES));
  return { ...Object.fromEntries(others), ...nth, ...move };
}

function csvRows({ turns, entrants }: AnalyzeResult): object[] {
  const places = [...turns, ...entrants.flatMap(({ costliest }) => costliest)];
  // The column is there only for a file that repeats a game number.
  const which = ({ nth = 1 }: { readonly nth?: number }): object => (hasRepeats ? { nth } : {});
  const hasRepeats = places.some(({ nth }) => nth !== undefined);
  return [
    ...turns.flatMap(({ game, nth, round, turn, seat, entrant, kind, moves }) =>
      moves.map((move) => ({ game, round, turn, seat, entrant, kind, ...figuresOf(move, which({ nth })) })),
    ),
    ...entrants.flatMap((found) => {
      const { costliest, entrant, choices, best_choices } = found;
      return (costliest.length > 0 ? costliest : [{ ...NO_MOVE, ...NO_CHANCES }]).map((move) => ({
        ...{ entrant, choices, best_choices },
        ...withInterval('mean_loss', estimateIn(found, 'mean_loss')),
        ...NO_MOVE,
        ...figuresOf(move, which(move.game === null ? {} : move)),
        ...withInterval('mean_win_chance_loss', estimateIn(found, 'mean_win_chance_loss')),
      }));
    }),
  ];
}

export const analyzeCommand: Command = {
  usage: 'analyze [file]',
  summary: 'Weigh the moves of recorded games, and find the costliest',
  options: {
    ...typeableOptions(ANALYZE_OPTIONS),
    csv: { help: 'Print the table as CSV; to save it, add > FILE' },
  },
  examples: [
    ['capicu analyze results/first/games.jsonl', "Find each entrant's costliest moves"],
    ['capicu analyze results/first/games.jsonl --game 3 --round 2 --turn 5', 'Weigh every legal move of one turn'],
    ['capicu analyze unfinished.json --turn next', 'Weigh the turn that a record stops before'],
  ],
  async run([file], { csv, ...options }) {
    refuseRepeats(ANALYZE_OPTIONS, options);
    const print = reserveOutput();
    const display = progressDisplay(process.stderr);
    const onWarning = (text: string): void => printMessage(`Warning: ${text}`);
    const result = await runAnalysis({ ...options, file }, { onProgress: display.update, onWarning }).finally(
      display.clear,
    );
    print((csv ? csvTable(csvRows(result)) : analysisText(result)).replace(/\n$/, ''));
  },
};
