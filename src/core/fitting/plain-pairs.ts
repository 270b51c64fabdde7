// Pairs of moves in plain code. The kernel's assembly/branches.ts makes the same ones.
import { strategyByName } from '../bots/by-name.js';
import { Dealer } from '../engine/deal.js';
import { playOut } from '../engine/play-out.js';
import { PlayoutLuck } from '../engine/playout-luck.js';
import { Purpose, scramble, Stream, type SeedKey } from '../engine/random.js';
import { Round } from '../engine/round.js';
import { Series } from '../engine/series.js';
import type { Setup } from '../engine/setup.js';
import type { Move } from '../engine/tiles.js';
import { Pairs } from '../kernel/assembly/protocol.js';
import type { PairRequest, TilesLaid } from '../kernel/pair-request.js';
import { Sight } from '../playbook/sight.js';
import { scorerFor, type Weighing } from '../playbook/weighing.js';
import { policyChooser } from '../strategy/policy.js';
import { roundResult } from '../strategy/result.js';
import type { Bot, Strategy, View } from '../strategy/types.js';
import { SeatView } from '../strategy/view.js';
import { scoresOf } from '../strategy/view-scores.js';
import { chooserBy } from '../strategy/weighing-bot.js';

interface Branch {
  readonly saved: Round;
  made: Move;
  other: Move;
  /** The other move's score less the best. */
  score: number;
  key: number;
}

/** A side's lead over all the others. A score counts up to the target, and reaching that counts for more. */
function leadOf({ outcome, setup }: Round, side: number, winWorth: number): number {
  let lead = 0;
  for (const [other, score] of outcome.scores.entries()) {
    lead += (score < setup.target ? score : setup.target + winWorth) * (other === side ? setup.sides - 1 : -1);
  }
  return lead;
}

export class PlainPairs {
  readonly tiles: TilesLaid = [0, 0];
  private readonly series: Series;
  private readonly dealer: Dealer;
  private readonly streams: Stream[];
  private readonly view: SeatView;
  /** Where branches are played. */
  private readonly branch: Round;
  private readonly luck: PlayoutLuck;
  private readonly branchView: SeatView;
  private readonly sight: Sight;
  private readonly learner: Bot;
  private readonly branches: Branch[] = [];
  private waiting = 0;
  private readonly block = new Uint8Array(Pairs.Bytes);
  private readonly words = new Int32Array(this.block.buffer);
  private readonly columns = new Int16Array(this.block.buffer, Pairs.Columns);
  private count = 0;

  constructor(
    private readonly setup: Setup,
    private readonly key: SeedKey,
    private readonly weighing: Weighing,
    private readonly request: PairRequest,
  ) {
    this.series = new Series(setup);
    this.dealer = new Dealer(setup, key);
    this.streams = Array.from({ length: setup.players }, () => new Stream());
    this.view = new SeatView(this.series.round, this.streams, strategyByName);
    this.branch = new Round(setup);
    this.luck = new PlayoutLuck(this.branch);
    this.branchView = new SeatView(
      this.branch,
      this.streams.map(() => this.luck),
      strategyByName,
    );
    this.sight = new Sight(this.branch);
    this.learner = { choose: chooserBy(weighing) };
  }

  /** Plays a game, and returns the side that won. `rivals` has a strategy for each seat but the learner's. */
  play(dealSet: number, rivals: readonly (Strategy | undefined)[]): number {
    const { series, streams, setup } = this;
    const { round } = series;
    const watched: Bot = { choose: (view) => this.choose(view, dealSet) };
    // A rival may remember what it is shown, so the branches have bots of their own.
    const [bots, inBranches] = [watched, this.learner].map((own) =>
      rivals.map((rival) => rival?.create({}, setup.rules) ?? own),
    );
    const named = rivals.find((rival) => rival !== undefined)!;
    const choosers = { ...policyChooser(named, bots, this.view, streams[0]), streams };
    const branching = policyChooser(named, inBranches, this.branchView, this.luck);
    for (series.begin(); series.winner < 0;) {
      series.beginRound(this.dealer.deal(dealSet, round.number + 1));
      for (const [seat, stream] of streams.entries())
        stream.start(this.key, dealSet, round.number, Purpose.Seats + seat);
      playOut(round, choosers);
      for (const bot of bots) bot.onRoundEnd?.(roundResult(round));
      this.tiles[0] += round.tilesLaid;
      for (let at = 0; at < this.waiting; at++) this.addPair(this.branches[at], () => playOut(this.branch, branching));
      this.waiting = 0;
      if (this.count >= Pairs.Full) this.passOn();
    }
    return series.winner;
  }

  passOn(): void {
    if (this.count > 0) this.request.take(this.block, this.count);
    this.count = 0;
  }

  /** Each other move gets a random head start within the reach, and the one that then leads the best, if any, is taken. */
  private choose(view: View, dealSet: number): Move {
    const { round } = this.series;
    const scoreOf = scoresOf(view, this.weighing);
    const scores: number[] = [];
    const made = view.best((move, index) => (scores[index] = scoreOf(move)));
    const best = Math.max(...scores);
    const key = scramble((scramble((this.key[0] + dealSet) | 0) + (round.number << 7) + round.tilesLaid) | 0);
    const branch = (this.branches[this.waiting] ??= { saved: new Round(this.setup), made, other: made, score: 0, key });
    let furthest = -1;
    for (const [index, score] of scores.entries()) {
      const ahead =
        score - best + Math.floor(((scramble((key + index + 1) | 0) >>> 17) * this.request.reach) / 2 ** 15);
      if (round.moves[index] === made || ahead <= furthest) continue;
      furthest = ahead;
      Object.assign(branch, { made, other: round.moves[index], score: score - best, key });
    }
    if (furthest >= 0) this.branches[this.waiting++].saved.copyFrom(round);
    return made;
  }

  private addPair({ saved, made, other, score, key }: Branch, playOn: () => void): void {
    const { branch, sight, columns, words, request } = this;
    const scorer = scorerFor(request.shape, this.setup);
    const side = saved.seat & this.setup.sideMask;
    branch.copyFrom(saved);
    sight.look();
    scorer.describe(sight, other, columns, this.count, 2 * Pairs.Room);
    scorer.describe(sight, made, columns, Pairs.Room + this.count, 2 * Pairs.Room);
    this.luck.restart(key);
    branch.lay(other);
    playOn();
    this.tiles[1] += branch.tilesLaid - saved.tilesLaid;
    const [lead, realLead] = [branch, this.series.round].map((round) => leadOf(round, side, request.winWorth));
    words[Pairs.Changes / 4 + this.count] = lead - realLead;
    words[Pairs.Scores / 4 + this.count++] = score;
  }
}
