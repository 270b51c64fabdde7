import { expect, test } from 'vitest';
import { newGame, presets } from '../../dist/src/game.js';
import { standingOf } from '../../src/web/advice/notes.js';
import { pilesToCount, pipsBySeat } from '../../src/web/advice/pips.js';
import { FIRST_ROUND, situationAfter, startOf } from '../../src/web/advice/situation.js';
import { tally } from '../../src/web/engine/scorekeeper.js';
import { story } from '../../src/web/engine/story.js';

const HOUSE_RULES = [
  { 'blocked-round-bonus': 'carry', 'block-winner': 'blocker-or-next' },
  { preset: 'fives', players: 3, award: 'difference' },
  { bonuses: ['late=1 on out if round > 1 times own_pips', 'behind=3 on pass if other_score > own_score'] },
];

/** Taps in a round as seat 0 saw it, checking each turn, and counts the pips that are asked for. */
function follow({ rules, turns, frames, end }, situation) {
  const start = startOf(situation, rules);
  const notes = frames[0].hands[0].map((toggled) => ({ toggled }));
  function tallied(pips = undefined) {
    const { hand, turns } = standingOf(notes, rules);
    const position = {
      ...{ rules, hand, played: turns.map(({ text }) => text), lead: situation.lead || undefined },
      ...{
        round: start.round.value,
        roundBonus: start.roundBonus.value,
        scores: start.scores.map(({ value }) => value),
      },
    };
    return tally(
      position,
      turns.map(({ seat }) => seat),
      pips,
    );
  }
  for (const [made, { seat, text }] of turns.entries()) {
    notes.push({ seat, text, drew: text === 'draw' && seat === 0 ? frames[made + 1].hands[0].at(-1) : undefined });
    if (made % 5 === 0 && made + 1 < turns.length) expect(tallied().scores).toEqual(frames[made + 1].scores);
  }
  const standing = standingOf(notes, rules);
  if (!standing.isOver) return tallied();
  const counts = pilesToCount(standing, rules).map(({ seats }) =>
    seats.reduce((sum, seat) => sum + end.pipsLeft[seat], 0),
  );
  return tallied(pipsBySeat(standing, rules, counts));
}

test.each([...presets.map(({ name }) => name), ...HOUSE_RULES])(
  'a real table of %j is scored as the engine scores it',
  (rules) => {
    const game = newGame({ rules, seed: '3' });
    while (!game.over && game.round <= 8) game.play(game.moves[0]);
    const record = game.record();
    let situation = FIRST_ROUND;
    for (let round = 1; record.rounds[round - 1]?.end; round++) {
      const told = story(record, round);
      const tallied = follow(told, situation);
      expect(tallied).toMatchObject({ scores: told.end.scores, bonus: told.bonus, winner: told.winner });
      situation = situationAfter(situation, tallied);
    }
  },
);
