// Fits the weights of expert's clues to recorded games, and prints them for strategies/expert-weights.ts.
// Usage: node scripts/fit-clues.js games.jsonl [more.jsonl ...]
//
// At each choice the true hidden hands are set among decoys, drawn evenly from the worlds that fit what the seat knew.
// The weights that make the truth likeliest to be picked out estimate the odds, and no sum over all worlds is needed.
import { tilesOf } from '../dist/src/core/engine/hands.js';
import { seedKey, Stream } from '../dist/src/core/engine/random.js';
import { firstHalf, secondHalf } from '../dist/src/core/engine/tiles.js';
import { recordsIn } from '../dist/src/node/files/records.js';
import { replayFiled } from '../dist/src/node/files/replay.js';
import { sampleRound } from '../dist/src/core/search/workspace.js';
import { strategyByName } from '../dist/src/core/bots/by-name.js';
import { SeatView } from '../dist/src/core/strategy/view.js';
import { CLUES, readClues } from '../dist/strategies/expert-clues.js';

const DECOYS = 7;
const NEWTON_STEPS = 6;
/** Pulls towards 0 the weights of clues that are seldom or never seen. */
const RIDGE = 20;
/** The choices of one round are much alike, so only one in this many is used. */
const THINNING = 3;
const SIZE = CLUES.length;

const random = new Stream().start(seedKey('decoys'), 0, 0, 0);
const zeros = () => new Float64Array(SIZE);

function cluesOfWorld(world, clues) {
  const sums = new Float32Array(SIZE);
  for (let seat = 0; seat < world.setup.players; seat++) {
    for (const tile of tilesOf(world.hands, seat)) {
      clues(seat, [firstHalf(tile), secondHalf(tile)], (clue, amount) => (sums[clue] += amount));
    }
  }
  return sums;
}

/** Each line-up holds the clues of the true world, and then those of its decoys. */
async function readLineUps(files) {
  const lineUps = [];
  const beforeTurn = (round) => {
    if (round.moveCount < 2 || random.int(THINNING) > 0) return;
    const clues = readClues(new SeatView(round, [], strategyByName), round.setup.rules);
    const decoys = Array.from({ length: DECOYS }, () => sampleRound(round, random));
    lineUps.push([round, ...decoys].map((world) => cluesOfWorld(world, clues)));
  };
  for (const file of files) for await (const record of recordsIn(file)) replayFiled(record, { beforeTurn });
  return lineUps;
}

function chancesOf(lineUp, weights) {
  const odds = lineUp.map((clues) => Math.exp(clues.reduce((sum, amount, i) => sum + amount * weights[i], 0)));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

/** The log likelihood's gradient, and the lower triangle of its curvature. */
function slopes(lineUps, weights) {
  const gradient = weights.map((weight) => -RIDGE * weight);
  const curvature = CLUES.map((_, i) => zeros().fill(RIDGE, i, i + 1));
  for (const lineUp of lineUps) {
    const chances = chancesOf(lineUp, weights);
    const mean = zeros();
    for (const [world, clues] of lineUp.entries()) for (let i = 0; i < SIZE; i++) mean[i] += chances[world] * clues[i];
    for (let i = 0; i < SIZE; i++) gradient[i] += lineUp[0][i] - mean[i];
    for (const [world, clues] of lineUp.entries()) {
      for (let i = 0; i < SIZE; i++) {
        const factor = chances[world] * (clues[i] - mean[i]);
        if (factor !== 0) for (let j = 0; j <= i; j++) curvature[i][j] += factor * (clues[j] - mean[j]);
      }
    }
  }
  return { gradient, curvature };
}

/** Solves for the Newton step by Gauss-Seidel sweeps, which converge as the curvature is positive definite. */
function newtonStep({ gradient, curvature }) {
  const step = zeros();
  for (let sweep = 0; sweep < 5000; sweep++) {
    for (let i = 0; i < SIZE; i++) {
      let rest = gradient[i];
      for (let j = 0; j < SIZE; j++) rest -= curvature[Math.max(i, j)][Math.min(i, j)] * step[j];
      step[i] += rest / curvature[i][i];
    }
  }
  return step;
}

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error('Name a games.jsonl, as a match writes with --record all.');
  process.exit(2);
}
const lineUps = await readLineUps(files);
let weights = zeros();
for (let done = 0; done < NEWTON_STEPS; done++) {
  const step = newtonStep(slopes(lineUps, weights));
  weights = weights.map((weight, i) => weight + step[i]);
}
const bits = lineUps.reduce((sum, lineUp) => sum + Math.log2(chancesOf(lineUp, weights)[0] * lineUp.length), 0);
console.error(`${lineUps.length} choices; the clues give ${(bits / lineUps.length).toFixed(3)} bits on each.`);
const rounded = CLUES.map((name, i) => [name, Number(weights[i].toFixed(2))]);
console.log(JSON.stringify(Object.fromEntries(rounded.filter(([, weight]) => weight !== 0)), null, 2));
