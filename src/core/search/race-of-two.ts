import type { Race } from './race.js';
import type { SampledRound } from './sampled-rounds.js';

/** The most sampled rounds to look at in filling all the tables, and the bounds on a table's side. */
const WORK = 4_000_000;
const NODES = { least: 12, usual: 32, most: 64 };
const WIDTH = NODES.most + 1;
const NEVER = 1e6;

/** A sampled round, and where it takes each side from each node. */
interface Step {
  readonly share: number;
  readonly winner: number;
  readonly lastTurn: number;
  readonly leader: number;
  readonly stage: number;
  /** By side and node, the turn at which the side reaches the target, or `NEVER` and then its place on the grid. */
  readonly ends: readonly Float64Array[];
}

/** Between the four nodes around a place. */
function between(table: Float64Array, row: number, column: number): number {
  const at = (row | 0) * WIDTH + (column | 0);
  const across = column - (column | 0);
  const near = table[at] + across * (table[at + 1] - table[at]);
  const far = table[at + WIDTH] + across * (table[at + WIDTH + 1] - table[at + WIDTH]);
  return near + (row - (row | 0)) * (far - near);
}

function distinct(rounds: readonly SampledRound[]): [SampledRound, number][] {
  const shares = new Map<string, [SampledRound, number]>();
  for (const round of rounds) {
    const key = Object.values(round).join();
    shares.set(key, [round, (shares.get(key)?.[1] ?? 0) + 1 / rounds.length]);
  }
  return [...shares.values()];
}

/** Side 0's chance against side 1, worked back from the end on a grid of their needs that is finest near the target. */
export class RaceOfTwo {
  private readonly nodes: number[];
  readonly #bend: number;
  private readonly rounds: [SampledRound, number][][];
  /** By stage and leader. */
  private readonly tables: Float64Array[][] = [];

  constructor(private readonly race: Race) {
    this.rounds = race.rounds.map(distinct);
    const affordable = Math.floor(Math.sqrt(WORK / (this.rounds.flat().length * (race.bonuses.length + 1))));
    const units = Math.max(2, Math.ceil(race.span / race.unit));
    const count = Math.min(
      units,
      NODES.most,
      Math.max(NODES.least, affordable, race.bonuses.length > 0 ? 0 : NODES.usual),
    );
    this.#bend = (units - count) / ((count - 1) * (count - 1));
    this.nodes = Array.from({ length: count }, (_, at) => race.unit * Math.round(1 + at + this.#bend * at * at));
  }

  /** Past the grid, a side's last small chance fades as the eighth power of its need, much as the normal tail does there. */
  chance(needs: Float64Array, leader: number, stage: number): number {
    const edge = this.nodes[this.nodes.length - 1];
    const table = this.#tablesAt(stage)[leader];
    const chance = between(table, this.#placeOf(Math.min(edge, needs[0])), this.#placeOf(Math.min(edge, needs[1])));
    let fade = edge / Math.max(needs[0], needs[1]);
    if (fade >= 1) return chance;
    for (let squarings = 0; squarings < 3; squarings++) fade *= fade;
    return needs[0] > needs[1] ? chance * fade : 1 - (1 - chance) * fade;
  }

  #placeOf(need: number): number {
    const { nodes } = this;
    const units = Math.max(0, need / this.race.unit - 1);
    let node = Math.min(nodes.length - 2, Math.floor((2 * units) / (1 + Math.sqrt(1 + 4 * this.#bend * units))));
    if (node > 0 && need < nodes[node]) node--;
    return Math.max(0, node + (need - nodes[node]) / (nodes[node + 1] - nodes[node]));
  }

  #stepOf(round: SampledRound, share: number, stage: number): Step {
    const { race } = this;
    const { turns, winner } = round;
    const endOf = (side: number, need: number): number => {
      for (let at = 0; at < turns.length; at++) {
        if ((turns[at] & 7) === side && (need = race.needAfter(need, round, at, stage)) <= 0) return at;
      }
      return NEVER + this.#placeOf(need);
    };
    return {
      share,
      winner,
      lastTurn: turns.length - 1,
      leader: race.nextLeader(round.opener, winner),
      stage: race.nextStage(stage, round.blocked),
      ends: [0, 1].map((side) => new Float64Array(this.nodes.map((need) => endOf(side, need)))),
    };
  }

  #tablesAt(stage: number): Float64Array[] {
    if (!this.tables[stage]) {
      if (stage < this.race.bonuses.length) this.#tablesAt(stage + 1);
      const steps = this.rounds.map((rounds) => rounds.map(([round, share]) => this.#stepOf(round, share, stage)));
      this.tables[stage] = steps.map(() => new Float64Array(WIDTH * WIDTH));
      for (const row of this.nodes.keys())
        for (const column of this.nodes.keys()) this.#fill(stage, steps, row, column);
    }
    return this.tables[stage];
  }

  /** A round may lead back to the same node, which is still 0, so the leaders' chances are then settled together. */
  #fill(stage: number, steps: readonly Step[][], row: number, column: number): void {
    const { tables, nodes } = this;
    const { resetsStreak, target } = this.race.setup;
    const sums = steps.map((ofLeader) => {
      const returning = [0, 0, 0];
      let onward = 0;
      for (const step of ofLeader) {
        const own = step.ends[0][row];
        const other = step.ends[1][column];
        const endsStreak = resetsStreak && step.winner >= 0 && nodes[step.winner ? row : column] < target;
        if (endsStreak && Math.min(own, other) >= step.lastTurn) onward += step.share / 2;
        else if (own < NEVER || other < NEVER) onward += own < other ? step.share : 0;
        else {
          onward += step.share * between(tables[step.stage][step.leader], own - NEVER, other - NEVER);
          const stays = Math.max(0, own - NEVER + 1 - row) * Math.max(0, other - NEVER + 1 - column);
          if (step.stage === stage) returning[step.leader] += step.share * stays;
        }
      }
      return { onward, returning };
    });
    const chances = [0.5, 0.5, 0.5];
    for (let sweep = 0, change = 1; sweep < 500 && change > 1e-9; sweep++) {
      change = 0;
      sums.forEach(({ onward, returning }, leader) => {
        const chance = returning.reduce((sum, share, next) => sum + share * chances[next], onward);
        change += Math.abs(chance - chances[leader]);
        tables[stage][leader][row * WIDTH + column] = chances[leader] = chance;
      });
    }
  }
}
