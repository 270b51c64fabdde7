// A record's choices as training data: what a program would be told, what was played, and what came of it.
import { resolveRules } from '../../core/rules/rules.js';
import { strategyByName } from '../../core/bots/by-name.js';
import { Purpose, seedKey, Stream } from '../../core/engine/random.js';
import { Round } from '../../core/engine/round.js';
import type { Move } from '../../core/engine/tiles.js';
import type { GameRecord, RoundRecord } from '../../core/records/record.js';
import { roundResult } from '../../core/strategy/result.js';
import type { RoundResult } from '../../core/strategy/types.js';
import { SeatView } from '../../core/strategy/view.js';
import { lineOf, LineWriter, turnsOf } from '../../node/programs/line.js';
import type { FiledRecord } from '../../node/files/records.js';
import { replayFiled } from '../../node/files/replay.js';

/** A round before its first turn, and the tiles that were then laid. */
interface Script {
  readonly round: Round;
  readonly laid: Move[];
}

function scriptsOf(filed: FiledRecord): { record: GameRecord; scripts: Script[] } {
  const scripts: Script[] = [];
  const record = replayFiled(filed, {
    beforeRound(live) {
      const round = new Round(live.setup);
      round.copyFrom(live);
      scripts.push({ round, laid: [] });
    },
    beforeTurn({ moveCount }, { action }) {
      if (moveCount > 0) scripts.at(-1)!.laid.push(action);
    },
  });
  return { record, scripts };
}

function roundMargin({ end, points }: RoundRecord, side: number): number | null {
  return end === null ? null : points[side] - Math.max(...points.filter((_, other) => other !== side));
}

/** Checks a whole game, then gives its lines a round at a time, since a long game's are many times its record's size. */
export function* positionLines(filed: FiledRecord): Generator<string> {
  const { record, scripts } = scriptsOf(filed);
  const { rounds, winner, seed = '1', dealSet = record.game } = record;
  const rules = resolveRules(record.rules);
  const key = seedKey(seed);
  const asked = new Set<number>();
  const writer = new LineWriter(rules, {});
  let lastRound: RoundResult | undefined;
  for (const { round, laid } of scripts) {
    const streams = Array.from({ length: rules.players }, (_, seat) =>
      new Stream().start(key, dealSet, round.number, Purpose.Seats + seat),
    );
    const view = new SeatView(round, streams, strategyByName);
    let lines = '';
    for (const move of laid) {
      round.advance();
      if (view.moveCount > 1) {
        const { seat, side } = view;
        const fields = writer.fields(view, streams[seat], turnsOf(view), record.game, lastRound);
        const outcome = {
          played: view.notation(move),
          roundMargin: roundMargin(rounds[round.number - 1], side),
          wonGame: winner === null ? null : winner === side,
        };
        lines += lineOf(!asked.has(seat), fields, outcome);
        asked.add(seat);
      }
      round.lay(move);
    }
    yield lines;
    if (round.number === rounds.length) return;
    round.advance();
    lastRound = roundResult(round);
  }
}
