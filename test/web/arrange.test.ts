import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { describe, expect, it } from 'vitest';
import { PRESETS } from '../../dist/src/core/rules/presets.js';
import { newGame } from '../../dist/src/game.js';
import { arrange } from '../../src/web/board/arrange.js';
import { cameraOn, targetCentres } from '../../src/web/board/camera.js';
import { casesOf } from '../support/bulk.js';
import { anyRules } from '../support/rules.js';

const PHONE = { width: 370, height: 340 };
const aspects = fc.constantFrom(0.6, 1, 1.2, 1.73, 2.5);
const seeds = fc.nat();
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The layout after each tile of a first round of random moves. */
function layoutsOf(rules, seed) {
  const game = newGame({ rules, seed: `${seed}` });
  const random = seedrandom(`${seed}`);
  const layouts = [];
  while (!game.over && game.round === 1) {
    const view = game.view();
    const move = view.move(Math.floor(random() * view.moveCount));
    layouts.push(view.layoutAfter(move));
    game.play(view.notation(move));
  }
  return layouts;
}

/** A whole set with every double a spinner, laid for as long as any tile fits: more crowded than most rounds get. */
function wholeSet(maxPip, seed) {
  const random = seedrandom(`${seed}`);
  const left = [];
  for (let high = 0; high <= maxPip; high++) for (let low = 0; low <= high; low++) left.push([high, low]);
  const [opening] = left.splice(Math.floor(random() * left.length), 1);
  let ends = opening.map((number) => ({ number, on: 0 }));
  const [covers, leaves] = opening;
  const tiles = [{ tile: opening, against: null, covers, leaves, spinner: covers === leaves, ends }];
  for (;;) {
    const moves = ends.flatMap((end) => left.filter((tile) => tile.includes(end.number)).map((tile) => [end, tile]));
    if (moves.length === 0) return { tiles, ends };
    const [end, tile] = moves[Math.floor(random() * moves.length)];
    left.splice(left.indexOf(tile), 1);
    const leaves = tile[0] + tile[1] - end.number;
    ends = ends.map((other) => (other === end ? { number: leaves, on: tiles.length } : other));
    if (tiles[end.on].spinner && !end.extra && !ends.some(({ on }) => on === end.on)) {
      ends.push({ ...end, extra: true }, { ...end, extra: true });
    }
    tiles.push({ tile, against: end.on, covers: end.number, leaves, spinner: leaves === end.number, ends });
  }
}

/** The centres of a tile's two halves, which are 2 wide, and their numbers. */
function halvesOf({ covers, leaves }, { x, y, heading, double }) {
  const [dx, dy] = STEPS[(heading + double) % 4];
  return [
    { x: x - dx, y: y - dy, number: covers },
    { x: x + dx, y: y + dy, number: leaves },
  ];
}

const apart = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
const shareAnEdge = (a, b) => apart(a, b) === 2 && Math.abs(a.x - b.x) !== Math.abs(a.y - b.y);
const liesFlat = ([first, second]) => first.y === second.y;

function faultsOf(layout, { places, bounds }) {
  const halves = layout.tiles.map((tile, index) => halvesOf(tile, places[index]));
  const faults = [];
  layout.tiles.forEach(({ against, covers, leaves }, index) => {
    const own = halves[index];
    const check = (holds, fault) => holds || faults.push(`tile ${index} ${fault}`);
    const isInside = ({ x, y }) => x > bounds.left && x < bounds.right && y > bounds.top && y < bounds.bottom;
    check(own.every(isInside), 'is out of bounds');
    for (let other = 0; other < index; other++) {
      const gap = Math.min(...own.flatMap((a) => halves[other].map((b) => apart(a, b)))) - 2;
      check(gap >= (other === against ? 0 : 1), `is ${gap} from tile ${other}`);
    }
    if (against === null || !places[index].from) return;
    const meetings = own.flatMap((a) => halves[against].filter((b) => shareAnEdge(a, b)).map((b) => [a, b]));
    check(meetings.length > 0, 'does not touch its parent');
    check(
      meetings.flat().every(({ number }) => number === covers),
      'meets the wrong number',
    );
    if (covers === leaves) check(liesFlat(own) !== liesFlat(halves[against]), 'is not crosswise');
  });
  return faults;
}

/** Gives how many tiles lie apart from their parents. */
function expectWellLaid(layout, aspect) {
  const arrangement = arrange(layout, aspect);
  const { places, spots } = arrangement;
  expect(faultsOf(layout, arrangement)).toEqual([]);
  layout.ends.forEach(({ on, number }, end) => {
    const [touching] = halvesOf({ covers: number }, spots[end]);
    const met = halvesOf(layout.tiles[on], places[on]).filter((half) => shareAnEdge(half, touching));
    expect([...new Set(met.map((half) => half.number))]).toEqual([number]);
  });
  return places.slice(1).filter(({ from }) => !from).length;
}

describe('arrange', () => {
  it.each(Object.keys(PRESETS))('joins the tiles of %s on their numbers, with no overlap', (preset) => {
    const holds = (seed, aspect) => expectWellLaid(layoutsOf(preset, seed).at(-1), aspect) === 0;
    fc.assert(fc.property(seeds, aspects, holds), { seed: 1, numRuns: casesOf(15) });
  });

  it('does so under any rules, at any point of the round', () => {
    const holds = (rules, seed, aspect) => {
      const layouts = layoutsOf(rules, seed);
      expectWellLaid(layouts[seed % layouts.length], aspect);
      expectWellLaid(layouts.at(-1), aspect);
    };
    fc.assert(fc.property(anyRules, seeds, aspects, holds), { seed: 2, numRuns: casesOf(60) });
  });

  it('keeps a whole set of spinners clear of each other, seldom by setting a tile apart', () => {
    const cases = fc.sample(fc.tuple(fc.constantFrom(6, 9, 12, 12), seeds, aspects), { seed: 3, numRuns: 60 });
    const withTilesApart = cases.filter(([maxPip, seed, aspect]) => expectWellLaid(wholeSet(maxPip, seed), aspect) > 0);
    expect(withTilesApart.length).toBeLessThan(cases.length / 10);
  });

  it('sets a tile apart, on clear felt, where spinners leave it no room', () => {
    expect(expectWellLaid(wholeSet(6, 107), 1)).toBeGreaterThan(0);
  });

  it('has nothing to place before the opening tile', () => {
    expect(arrange({ tiles: [], ends: [] }, 1)).toMatchObject({ places: [], spots: [] });
  });

  it('seldom moves a tile when another is laid', () => {
    const moves = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((seed) => {
      const boxes = layoutsOf('quinientos', seed).map((layout) => arrange(layout, 1).places.map(({ box }) => box));
      return boxes.slice(1).map((now, index) => JSON.stringify(now.slice(0, -1)) !== JSON.stringify(boxes[index]));
    });
    expect(moves.filter(Boolean).length / moves.length).toBeLessThan(0.05);
  });

  it('keeps a whole round readable on a phone', () => {
    for (let seed = 0; seed < 20; seed++) {
      const { bounds } = arrange(layoutsOf('quinientos', seed).at(-1), 1);
      expect(2 * cameraOn(bounds, PHONE).scale).toBeGreaterThan(20);
    }
  });
});

describe('targets', () => {
  it('stay on the board and clear of each other, however crowded', () => {
    const holds = (seed) => {
      const { spots, bounds } = arrange(wholeSet(12, seed), 1);
      const centres = targetCentres(spots.slice(0, 12), cameraOn(bounds, PHONE), PHONE);
      centres.forEach((centre, index) => {
        expect(Math.min(centre.x, centre.y, PHONE.width - centre.x, PHONE.height - centre.y)).toBeGreaterThan(21.9);
        for (const other of centres.slice(0, index)) expect(apart(centre, other)).toBeGreaterThanOrEqual(44);
      });
    };
    fc.assert(fc.property(seeds, holds), { seed: 4, numRuns: casesOf(5) });
  });
});
