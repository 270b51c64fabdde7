import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { Trial } from '../../../dist/src/core/game/trial.js';
import { Ledger } from '../../../dist/src/studies/analyze/ledger.js';
import { analyzeTurn } from '../../../dist/src/studies/analyze/turn.js';
import { analysisText } from '../../../dist/src/cli/analyze-text.js';
import { NamedLayout } from '../../../dist/src/core/engine/transcript.js';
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

test('a pick that the fresh worlds overturn is not called best, and still anchors the losses', () => {
  const { record, round } = moment();
  const named = new NamedLayout(round.setup);
  const [played, picked, best] = [0, 1, 2].map((index) => named.notation(round.moves[index]));
  const choice = { record, round, named, turn: { action: round.moves[0], text: played, seat: round.seat } };
  const trial = (...margins) => {
    const batch = { margins, chances: margins.map((margin) => margin / 100) };
    return new Trial(Array(32).fill(batch), 2048, Array(7).fill(false));
  };
  const planted = { toPickBy: () => trial(10, 30, 20, 0, 0, 0, 0), toReport: () => trial(10, 20, 30, 0, 0, 0, 0) };
  const ledger = new Ledger('bot', 2048, 1);
  ledger.addChoice(choice, planted);
  ledger.endRound();
  const [turn, entrant] = [analyzeTurn(choice, planted), ledger.findings(() => '')];
  expect(turn.moves.slice(0, 2)).toMatchObject([
    { move: best, best: true, picked: false, win_chance_loss: -0.1 },
    { move: picked, best: false, picked: true, win_chance_loss: 0 },
  ]);
  expect(entrant.costliest).toMatchObject([{ played, picked, best, loss: 10, win_chance_loss: 0.1 }]);
  const textOf = (found) => analysisText({ policy: '', samples: 2048, games: 1, turns: [], entrants: [], ...found });
  expect(textOf({ turns: [turn] })).toContain(`these show ${best} to be better`);
  expect(textOf({ entrants: [entrant] })).toContain(`the loss is against ${picked}`);
});
