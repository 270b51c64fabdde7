import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { Trial } from '../../../dist/src/core/game/trial.js';
import { Ledger } from '../../../dist/src/studies/analyze/ledger.js';
import { Dealer } from '../../../dist/src/core/engine/deal.js';
import { Series } from '../../../dist/src/core/engine/series.js';
import { seedKey } from '../../../dist/src/core/engine/random.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';

/** A real position with a choice. What its moves are worth is planted. */
function moment() {
  const setup = new Setup(resolveRules({ 'first-lead': 'lot' }));
  const game = new Series(setup);
  game.begin();
  game.beginRound(new Dealer(setup, seedKey('ledger')).deal(0, 1));
  const { round } = game;
  round.advance();
  return { record: { game: 0 }, round, turn: { action: round.moves[0], text: '' }, named: { notation: () => '' } };
}

function appraiser(margins) {
  const batch = { margins, chances: margins.map((margin) => margin / 100) };
  const trial = new Trial([batch, batch], 2, [false, false]);
  return { toPickBy: () => trial, toReport: () => trial };
}

test.each([
  [3, 0.2],
  [20, 0.03],
  [20, 0.3],
])('the mean loss over %i rounds is covered when %f of them repeat a mistake at every turn', (rounds, share) => {
  const [random, choice] = [seedrandom('ledger'), moment()];
  const [right, wrong] = [appraiser([10, 0]), appraiser([0, 10])];
  let covered = 0;
  for (let run = 0; run < 300; run++) {
    const ledger = new Ledger('bot', 2, 0);
    for (let round = 0; round < rounds; round++) {
      const play = random() < share ? wrong : right;
      for (let turn = 0; turn < 2; turn++) ledger.addChoice(choice, play);
      ledger.endRound();
    }
    const { mean_loss_low, mean_loss_high } = ledger.findings(() => '');
    covered += +(mean_loss_low <= 10 * share && 10 * share <= mean_loss_high);
  }
  expect(covered / 300).toBeGreaterThan(0.92);
});
