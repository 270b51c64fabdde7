import type { MessagePort } from 'node:worker_threads';
import { Dealer } from '../engine/deal.js';
import { Beat, newPulse, type Pulse } from '../engine/pulse.js';
import { seedKey, type SeedKey } from '../engine/random.js';
import { Setup } from '../engine/setup.js';
import { Foul } from '../entrants/foul.js';
import { explainError, loadPlayer } from '../entrants/load.js';
import type { Link } from '../entrants/programs/link.js';
import { useLink } from '../entrants/programs/protocol.js';
import { readRuleChanges, resolveRules, type Rules } from '../rules/rules.js';
import type { Strategy } from '../strategy/types.js';
import type { Batch, Chunk, ChunkResult, Fault, Fixture } from './batch.js';
import { LogText } from './log-text.js';
import { Logbook } from './logbook.js';
import { Scorekeeper } from './scorekeeper.js';
import { gamesPerSet, numberOfGame, Seating } from './seating.js';
import { sweep } from './sweep.js';
import { Table } from './table.js';
import { divertOutput } from './watchdog-output.js';

/** A chunk, with the thread's lines to the pool that watches it. */
export interface Task extends Chunk {
  readonly pulse?: Pulse;
  /** For what strategy files print. */
  readonly output?: MessagePort;
  /** To the keeper of the chunk's programs. */
  readonly link?: Link;
}

const logText = new LogText();

const SETUPS_KEPT = 300;
const setups = new Map<string, Setup>();

/** Searching strategies keep buffers for each setup, so a thread reuses its setups from chunk to chunk. */
function setupFor(rules: Rules): Setup {
  const key = JSON.stringify(rules);
  if (!setups.has(key)) {
    if (setups.size === SETUPS_KEPT) setups.clear();
    // Resolving them afresh freezes the rules, which every bot on this thread shares, and interns their strings.
    setups.set(key, new Setup(resolveRules(readRuleChanges(rules))));
  }
  return setups.get(key)!;
}

/** Plays one fixture's deal sets. */
class FixtureRun {
  readonly scorekeeper: Scorekeeper;
  private readonly seating: Seating;
  private readonly table: Table;
  private readonly logbook: Logbook | undefined;
  private game = 0;

  constructor(
    batch: Batch,
    private readonly fixture: Fixture,
    /** By entrant and partner. */
    private readonly strategies: Strategy[][],
    key: SeedKey,
    private readonly pulse: Pulse,
    base?: FixtureRun,
  ) {
    const setup = setupFor(fixture.rules);
    this.seating = new Seating(fixture);
    this.table = new Table(setup, key, new Dealer(setup, key), pulse);
    this.scorekeeper = new Scorekeeper(fixture, this.seating, base?.scorekeeper);
    this.logbook = batch.logs && new Logbook(logText, batch.logs, batch, fixture, this.seating);
  }

  playSet(dealSet: number): void {
    const games = gamesPerSet(this.fixture);
    this.scorekeeper.beginSet();
    this.pulse[Beat.DealSet] = dealSet;
    for (let rotation = 0; rotation < games; rotation++) {
      this.game = numberOfGame(this.fixture, dealSet, rotation);
      this.pulse[Beat.Rotation] = rotation;
      this.seatBots(dealSet, rotation);
      this.playGame(dealSet, rotation);
    }
    this.scorekeeper.endSet();
  }

  /** Lays an error thrown by `playSet` at the door of the bot that was running. */
  blame(error: unknown): Pick<Fault, 'game' | 'round' | 'entrant' | 'what' | 'detail'> {
    const { round, activeSeat } = this.table;
    return {
      game: this.game,
      round: round.number,
      entrant: this.seating.entrantOfSide[activeSeat & round.setup.sideMask],
      what: error instanceof Foul ? error.message : 'threw an error',
      detail: error instanceof Foul ? String(error.cause ?? '') : explainError(error),
    };
  }

  private seatBots(dealSet: number, rotation: number): void {
    const { seating, table } = this;
    const { players, sideMask } = table.round.setup;
    seating.arrange(dealSet, rotation);
    table.beginGame();
    for (let seat = 0; seat < players; seat++) {
      table.seat(seat, this.strategies[seating.entrantOfSide[seat & sideMask]][seating.partnerOfSeat[seat]]);
    }
  }

  private playGame(dealSet: number, rotation: number): void {
    const { table, scorekeeper, logbook } = this;
    logbook?.beginGame(this.game, dealSet, rotation);
    let winner = -1;
    while (winner < 0) {
      const deal = table.playRound(dealSet);
      scorekeeper.endRound(table.round);
      logbook?.endRound(table.round, deal);
      winner = table.game.winner;
    }
    scorekeeper.endGame(table.round, winner, rotation);
    logbook?.endGame(table.round, winner);
  }
}

/** The worker thread's one task. The result depends on the chunk alone. */
export default async function playChunk(task: Task): Promise<ChunkResult> {
  const { batch, from, sets, bundles, pulse = newPulse(), output, link } = task;
  if (output) divertOutput(output, pulse);
  if (link) useLink(link);
  if (batch.logs) sweep();
  const key = seedKey(batch.seed);
  const runs: FixtureRun[] = [];
  for (const fixture of batch.fixtures) {
    const strategies = await Promise.all(
      fixture.entrants.map(({ players }) => Promise.all(players.map((player) => loadPlayer(player, bundles)))),
    );
    runs.push(new FixtureRun(batch, fixture, strategies, key, pulse, runs[0]));
  }

  const began = performance.now();
  for (let dealSet = from; dealSet < from + sets; dealSet++) {
    for (let fixture = 0; fixture < runs.length; fixture++) {
      pulse[Beat.Fixture] = fixture;
      try {
        runs[fixture].playSet(dealSet);
      } catch (error) {
        return {
          tallies: [],
          logs: logText.take(),
          seconds: 0,
          fault: { fixture, dealSet, ...runs[fixture].blame(error) },
        };
      }
    }
  }
  pulse[Beat.Fixture] = -1;
  const tallies = runs.map((run) => run.scorekeeper.total().toJSON());
  return { tallies, logs: logText.take(), seconds: (performance.now() - began) / 1000 };
}
