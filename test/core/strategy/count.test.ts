import { expect, test } from 'vitest';
import { Dealer } from '../../../dist/src/core/engine/deal.js';
import { seedKey } from '../../../dist/src/core/engine/random.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { countOf } from '../../../dist/src/core/engine/shown-layout.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { Host } from '../../../dist/src/core/chunks/host.js';

test.each(['quinientos', 'block'])('in %s, where ends never score, the count is that of the layout', (preset) => {
  const [setup, key] = [new Setup(resolveRules({ preset })), seedKey('count')];
  const host = new Host(setup, key, new Dealer(setup, key));
  const [counts, pictured] = [[], []];
  const choose = (view, random) => {
    counts.push(view.count);
    pictured.push(countOf(view.layout));
    return view.move(random.int(view.moveCount));
  };
  for (let dealSet = 0; dealSet < 100; dealSet++) {
    host.beginGame();
    for (let seat = 0; seat < setup.players; seat++) host.seat(seat, { create: () => ({ choose }) });
    while (host.game.winner < 0 && host.round.number < 3) host.playRound(dealSet);
  }
  expect(counts.length).toBeGreaterThan(500);
  expect(counts).toEqual(pictured);
});
