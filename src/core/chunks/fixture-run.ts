import { Dealer } from '../engine/deal.js';
import { EndlessGame, PATIENCE } from '../engine/series.js';
import { grouped } from '../text/values.js';
import { Beat, type Pulse } from '../engine/pulse.js';
import type { SeedKey } from '../engine/random.js';
import type { Setup } from '../engine/setup.js';
import { SheetWriter } from '../engine/sheet-writer.js';
import { Foul } from '../bots/foul.js';
import { matchObstacle } from '../kernel/coverage.js';
import type { Scoresheets } from '../kernel/kernel.js';
import { kernelFailure, withKernel } from '../kernel/instances.js';
import { Sheet } from '../rules/scoresheet.js';
import type { Strategy } from '../strategy/types.js';
import type { Batch, Fault, Fixture } from './batch.js';
import { lanePlayersOf, LaneRun } from './lane-run.js';
import { Scorekeeper } from './scorekeeper.js';
import { gamesPerSet, numberOfGame, Seating } from './seating.js';
import type { GameLog, Services } from './services.js';
import { Host } from './host.js';
import { Standings } from './standings.js';
import { Stopwatch } from './stopwatch.js';

/** What the fixtures of a chunk share. */
export interface ChunkContext extends Services {
  readonly batch: Batch;
  readonly key: SeedKey;
  readonly pulse: Pulse;
  /** The deal set after the chunk's last. */
  readonly end: number;
}

interface PlayedBlock extends Scoresheets {
  readonly from: number;
  readonly end: number;
  readonly standings: Standings | undefined;
}

/** Plays one fixture's deal sets, in order: in the kernel where it can, and otherwise with the plain engine. */
export class FixtureRun {
  readonly scorekeeper: Scorekeeper;
  readonly stopwatch: Stopwatch | undefined;
  /** Why the plain engine played, for the sets that it did. */
  readonly plainReasons = new Set<string>();
  usedKernel = false;
  private readonly games: number;
  private readonly seating: Seating;
  private readonly host: Host;
  private readonly sheet: SheetWriter;
  private readonly logbook: GameLog | undefined;
  /** The kernel's part or, once the bots have been seen, why it has none. */
  private lanes: LaneRun | string | undefined;
  private block: PlayedBlock | undefined;
  private game = 0;

  constructor(
    private readonly chunk: ChunkContext,
    private readonly fixture: Fixture,
    private readonly setup: Setup,
    /** By entrant and partner. */
    private readonly strategies: Strategy[][],
    base?: FixtureRun,
  ) {
    const { key, pulse, now } = chunk;
    this.games = gamesPerSet(fixture);
    this.seating = new Seating(fixture);
    this.stopwatch = now && new Stopwatch(now, fixture.entrants.length, this.seating.entrantOfSide);
    this.host = new Host(setup, key, new Dealer(setup, key), pulse);
    this.sheet = new SheetWriter(setup);
    this.scorekeeper = new Scorekeeper(fixture, base?.scorekeeper);
    this.logbook = chunk.logFor?.(fixture);
  }

  playSet(dealSet: number): void {
    // What the bots declare is read from the first game's, so that the plain engine creates none to spare.
    const isSeated = this.lanes === undefined;
    if (isSeated) this.seatBots(dealSet, 0);
    const lanes = this.logbook?.whyEveryRound(dealSet) ?? this.readyLanes(dealSet);
    this.scorekeeper.beginSet();
    if (typeof lanes === 'string') {
      this.plainReasons.add(lanes);
      const timed = this.stopwatch?.beginSet() ? this.stopwatch : undefined;
      for (let rotation = 0; rotation < this.games; rotation++) {
        if (rotation > 0 || !isSeated) this.seatBots(dealSet, rotation);
        this.playGame(dealSet, rotation, timed);
      }
      this.stopwatch?.endSet();
    } else {
      this.takeFromLanes(lanes, dealSet);
    }
    this.scorekeeper.endSet();
  }

  /** Lays an error thrown by `playSet` at the door of the bot that was running. */
  blame(error: unknown): Pick<Fault, 'game' | 'round' | 'entrant' | 'what' | 'detail'> {
    const { round, activeSeat } = this.host;
    if (error instanceof EndlessGame) return { game: this.game, round: round.number, what: error.message, detail: '' };
    return {
      game: this.game,
      round: round.number,
      entrant: this.seating.entrantOfSide[activeSeat & round.setup.sideMask],
      what: error instanceof Foul ? error.message : 'threw an error',
      detail: error instanceof Foul ? String(error.cause ?? '') : (this.chunk.explainError ?? String)(error),
    };
  }

  private chooseEngine(): LaneRun | string {
    const { fixture, setup } = this;
    const players = matchObstacle(setup) ?? lanePlayersOf(fixture, this.seating, this.host.bots);
    if (typeof players === 'string') return players;
    return withKernel(setup, (kernel) => {
      if (!kernel) return kernelFailure()!;
      const unfit = players.findIndex((player) => !kernel.canPlay(player, setup));
      if (unfit < 0) return new LaneRun(fixture, setup, this.chunk.key, players);
      const labels = fixture.entrants.flatMap((entrant) => entrant.players.map(() => entrant.label));
      const cause = players[unfit].network
        ? 'is a model, and the game has spinners'
        : "has weights too large for the kernel's sums";
      return `${labels[unfit]} ${cause}`;
    });
  }

  /** Has the kernel play the block that holds this deal set, or says why it will not. */
  private readyLanes(dealSet: number): LaneRun | string {
    this.lanes ??= this.chooseEngine();
    if (typeof this.lanes === 'string' || (this.block && dealSet < this.block.end)) return this.lanes;
    this.block = this.playBlock(this.lanes, dealSet);
    if (!this.block) this.lanes = `a game went on for ${grouped(PATIENCE)} rounds`;
    return this.lanes;
  }

  private takeFromLanes(lanes: LaneRun, dealSet: number): void {
    const { words, stride, from, standings } = this.block!;
    for (let rotation = 0; rotation < this.games; rotation++) {
      const entrants = lanes.entrantsOf(dealSet, rotation);
      this.logbook?.beginGame(dealSet, rotation, entrants);
      const game = (dealSet - from) * this.games + rotation;
      if (standings) this.scorekeeper.countChances(standings, game, entrants, words[game * stride + Sheet.Winner]);
      this.endGame(words, game * stride, entrants, rotation);
    }
  }

  private playBlock(lanes: LaneRun, from: number): PlayedBlock | undefined {
    const { pulse, batch } = this.chunk;
    const end = Math.min(from + lanes.room, this.chunk.end);
    const fixture = pulse[Beat.Fixture];
    pulse[Beat.Fixture] = -1; // no bot's code runs, so none can be late
    const standings = this.standingsFor((end - from) * this.games);
    const sheets = withKernel(this.setup, (kernel) =>
      lanes.play(kernel!, from, end - from, standings?.noteSheets.bind(standings)),
    );
    pulse[Beat.Fixture] = fixture;
    if (!sheets) return undefined;
    this.usedKernel = true;
    const { words, stride } = sheets;
    // The other fixtures will use the kernel before these sheets are all read.
    return { words: batch.fixtures.length > 1 ? words.slice() : words, stride, from, end, standings };
  }

  private standingsFor(games: number): Standings | undefined {
    return this.fixture.chances ? new Standings(this.scorekeeper.layout, games) : undefined;
  }

  private seatBots(dealSet: number, rotation: number): void {
    const { seating, host, setup } = this;
    this.game = numberOfGame(this.fixture, dealSet, rotation);
    this.chunk.announceGame?.(host.view, this.chunk.batch.unlisted ? null : this.game);
    this.chunk.pulse[Beat.DealSet] = dealSet;
    this.chunk.pulse[Beat.Rotation] = rotation;
    seating.arrange(dealSet, rotation);
    host.beginGame();
    for (let seat = 0; seat < setup.players; seat++) {
      host.seat(seat, this.strategies[seating.entrantOfSide[seat & setup.sideMask]][seating.partnerOfSeat[seat]]);
    }
  }

  private playGame(dealSet: number, rotation: number, stopwatch?: Stopwatch): void {
    const { host, sheet, logbook } = this;
    logbook?.beginGame(dealSet, rotation, this.seating.entrantOfSide);
    sheet.beginGame();
    const standings = this.standingsFor(1);
    let winner = -1;
    while (winner < 0) {
      const deal = host.playRound(dealSet, stopwatch);
      standings?.note(0, host.round.outcome.scoresBeforeRound[0], host.round.outcome.scoresBeforeRound[1]);
      sheet.endRound(host.round);
      logbook?.endRound(host.round, deal);
      winner = host.game.winner;
    }
    sheet.endGame(host.round, winner);
    if (standings) this.scorekeeper.countChances(standings, 0, this.seating.entrantOfSide, winner);
    this.endGame(sheet.words, 0, this.seating.entrantOfSide, rotation);
  }

  private endGame(sheets: Int32Array, sheet: number, entrantOfSide: Int32Array, rotation: number): void {
    this.scorekeeper.countGame(sheets, sheet, entrantOfSide, rotation);
    this.logbook?.endGame(sheets, sheet);
  }
}
