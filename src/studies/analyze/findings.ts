import type { Round } from '../../core/engine/round.js';
import { NamedLayout } from '../../core/engine/transcript.js';
import { Appraiser, type Policy } from '../../core/game/appraise.js';
import type { Observer } from '../../core/records/referee.js';
import type { FiledRecord } from '../../node/files/records.js';
import { replayFiled } from '../../node/files/replay.js';
import { Ledger } from './ledger.js';
import type { Request } from './options.js';
import { analyzeTurn, entrantAt, type Billing, type TurnAnalysis } from './turn.js';

export type Method = Pick<Request, 'samples' | 'seed' | 'top'>;

/** Some rounds of a checked game, from `first` to `last`, and who plays them out. */
export interface Stretch<Player = Policy> {
  readonly filed: FiledRecord;
  readonly record: Billing;
  readonly players: number;
  readonly policy: Player;
  readonly first: number;
  readonly last: number;
  /** The one turn to show. Without it, every choice goes to its entrant's ledger. */
  readonly turn?: number;
  /** Whether no more of its game is to come. */
  readonly endsGame: boolean;
}

/** Gathers what is found at the turns of some stretches. */
export class Findings {
  readonly turns: TurnAnalysis[] = [];
  readonly ledgers = new Map<string, Ledger>();

  constructor(private readonly method: Method) {}

  ledgerOf(entrant: string): Ledger {
    const { samples, top } = this.method;
    if (!this.ledgers.has(entrant)) this.ledgers.set(entrant, new Ledger(entrant, samples, top));
    return this.ledgers.get(entrant)!;
  }

  weigh(stretch: Stretch): void {
    const { filed, record, players, turn } = stretch;
    // Every entrant is listed, even one that is never given a choice.
    if (turn === undefined) for (let seat = 0; seat < players; seat++) this.ledgerOf(entrantAt(record, seat));
    replayFiled(filed, this.observer(stretch));
    this.endRound();
  }

  private endRound(): void {
    for (const ledger of this.ledgers.values()) ledger.endRound();
  }

  private observer({ record, policy, first, last, turn: asked }: Stretch): Observer {
    const appraiser = new Appraiser(policy, this.method.samples, this.method.seed, record.game);
    const covers = ({ number }: Round): boolean => number >= first && number <= last;
    let layout: NamedLayout;
    return {
      beforeRound: ({ setup }) => {
        this.endRound();
        layout = new NamedLayout(setup);
      },
      beforeTurn: (round, turn, named) => {
        layout = named;
        if (!covers(round)) return;
        const moment = { record, round, turn, named };
        if (asked === turn.number) this.turns.push(analyzeTurn(moment, appraiser));
        if (asked !== undefined || round.moveCount < 2) return;
        this.ledgerOf(entrantAt(record, turn.seat)).addChoice(moment, appraiser);
      },
      afterRound: (round) => {
        if (!covers(round) || asked !== round.turnCount + 1) return;
        round.findMoves();
        this.turns.push(analyzeTurn({ record, round, named: layout }, appraiser));
      },
    };
  }
}
