// Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012): one tree of everyone's moves, with
// a new guess at the hidden tiles for each descent.
import { defineStrategy, type Move, type Random, type View, type World } from 'capicu';

/** A move, as reached by the moves before it. */
class Branch {
  visits = 0;
  /** How many descents could have made this move: it is legal only in some worlds. */
  chances = 0;
  /** The sum of the margins, for the side that makes the move. */
  total = 0;
  /** By seat, since passes make the next to move differ from world to world. */
  private readonly next: Map<Move, Branch>[] = [];

  constructor(readonly side: number) {}

  after(view: View, move: Move): Branch {
    const branches = (this.next[view.seat] ??= new Map());
    if (!branches.has(move)) branches.set(move, new Branch(view.side));
    return branches.get(move)!;
  }
}

/** Plays down the tree, by the upper confidence bound, as far as a new branch. Returns the branches taken. */
function descend(root: Branch, world: World, exploration: number): Branch[] {
  const { view } = world;
  const path: Branch[] = [];
  for (let at = root; !world.over && (at === root || at.visits > 0); path.push(at)) {
    const from = at;
    const move = view.best((move) => {
      const branch = from.after(view, move);
      branch.chances++;
      if (branch.visits === 0) return Infinity;
      return branch.total / branch.visits + exploration * Math.sqrt(Math.log(branch.chances) / branch.visits);
    });
    at = from.after(view, move);
    world.play(move);
  }
  return path;
}

function marginOf(points: readonly number[], side: number): number {
  return points[side] - Math.max(...points.filter((_, other) => other !== side));
}

export default defineStrategy({
  name: 'ismcts',
  description: 'Grows one search tree over many guesses at the hidden tiles',
  params: {
    iterations: { type: 'integer', default: 1000, min: 1, tune: false, description: 'Descents for each choice' },
    exploration: { default: 100, min: 0, max: 400, description: 'In points: about the spread of a margin' },
    rollout: { type: 'strategy', default: 'heuristic', description: 'Plays on from the edge of the tree' },
  },
  defaults: (rules) => ({ exploration: rules['round-bonuses'].length > 0 ? 100 : 30 }),
  create: ({ iterations, exploration, rollout }) => ({
    choose(view: View, random: Random) {
      const root = new Branch(view.side);
      const { scores } = view;
      for (let iteration = 0; iteration < iterations; iteration++) {
        const world = view.sample(random);
        const path = descend(root, world, exploration);
        world.playOut(rollout, random);
        const points = scores.map((_, side) => world.points(side));
        for (const branch of path) {
          branch.visits++;
          branch.total += marginOf(points, branch.side);
        }
      }
      return view.best((move) => root.after(view, move).visits);
    },
  }),
});
