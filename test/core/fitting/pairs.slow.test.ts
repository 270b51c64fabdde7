import fc from 'fast-check';
import { expect, test } from 'vitest';
import { strategyByName } from '../../../dist/src/core/bots/by-name.js';
import { readPlaybook } from '../../../dist/src/core/bots/read-playbook.js';
import { seedKey } from '../../../dist/src/core/engine/random.js';
import { EndlessGame } from '../../../dist/src/core/engine/series.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { playPairsInLanes, playPairsPlainly } from '../../../dist/src/core/fitting/pairs.js';
import { termOf } from '../../../dist/src/core/playbook/line.js';
import { parsePlaybook } from '../../../dist/src/core/playbook/playbook.js';
import { shapeOf } from '../../../dist/src/core/playbook/weighing.js';
import { weighingOf } from '../../../dist/src/core/strategy/weighing-bot.js';
import { casesOf } from '../../support/bulk.js';
import { anyPlaybook } from '../../support/playbooks.js';
import { kernelRules } from '../../support/rules.js';

/** A block's layout, as `Pairs` has it. */
const ROOM = 1056;

function pairsOf(play, games, request) {
  const pairs = [];
  function take(block, count) {
    const words = new Int32Array(block.buffer, block.byteOffset, 2 * ROOM);
    const columns = new Int16Array(block.buffer, block.byteOffset + 8 * ROOM);
    for (let pair = 0; pair < count; pair++) {
      const terms = Array.from({ length: 2 * request.shape.terms.length }, (_, at) => columns[at * ROOM + pair]);
      pairs.push([words[pair], words[ROOM + pair], ...terms].join());
    }
  }
  try {
    const played = play(games, { ...request, take });
    return played && { ...played, pairs: pairs.sort() };
  } catch (error) {
    if (error instanceof EndlessGame) return { pairs: [], isEndless: true };
    throw error;
  }
}

const anyCase = fc.record({
  rules: kernelRules(),
  learner: anyPlaybook,
  described: anyPlaybook,
  rival: fc.array(
    fc.oneof(
      fc.constantFrom('random', 'pip-dump', 'heuristic'),
      anyPlaybook.map((text) => [text]),
    ),
    { maxLength: 2 },
  ),
  firstSet: fc.nat(1e6),
  sets: fc.integer({ min: 1, max: 20 }),
  reach: fc.constantFrom(0, 1, 40, 3000, 2 ** 30),
  winWorth: fc.nat(300),
});

test('lanes and plain code make the same pairs, under any rules and playbooks', () => {
  const compared = [];
  const property = fc.property(anyCase, ({ rules, learner, described, rival, firstSet, sets, reach, winWorth }) => {
    const games = {
      ...{ setup: new Setup(rules), key: seedKey('pairs'), firstSet, sets },
      learner: weighingOf(readPlaybook(learner).create({}, rules)),
      rival: rival
        .slice(0, rules.teams ? 2 : 1)
        .map((each) => (Array.isArray(each) ? readPlaybook(each[0]) : strategyByName(each, rules))),
    };
    const request = { shape: shapeOf(parsePlaybook(described).lines.map(termOf)), reach, winWorth };
    const inLanes = pairsOf(playPairsInLanes, games, request);
    if (!inLanes) return;
    expect(inLanes).toEqual(pairsOf(playPairsPlainly, games, request));
    compared.push(inLanes.pairs.length);
  });
  const numRuns = casesOf(Number(process.env.KERNEL_RUNS ?? 60));
  fc.assert(property, { seed: 21, numRuns, endOnFailure: true });
  expect(compared.filter((pairs) => pairs > 0).length).toBeGreaterThan(numRuns / 3);
});
