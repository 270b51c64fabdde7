import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { analyze, InputError, match, readPlaybook } from '../../../dist/src/index.js';
import { capicu, scratch } from '../../support/cli.js';

const HANDS = [
  ['6-6', '6-5', '6-1', '5-5', '4-2', '3-0', '2-1'],
  ['6-4', '6-3', '5-4', '4-4', '3-3', '2-0', '1-0'],
  ['6-2', '6-0', '5-3', '4-3', '4-1', '2-2', '0-0'],
  ['5-2', '5-1', '5-0', '4-0', '3-2', '3-1', '1-1'],
];
const TURNS = ['6-6', '6-4@6-6', '4-3@6-4', '3-2@4-3', '6-5@6-6'];

function handWritten(hands = HANDS, turns = TURNS) {
  const record = { rules: 'quinientos', rounds: [{ hands, firstSeat: 0, turns }] };
  const folder = scratch({ 'games.jsonl': JSON.stringify(record) });
  return { folder, file: join(folder, 'games.jsonl') };
}

async function recorded(preset) {
  const out = join(scratch(), 'run');
  await match({ entrants: ['random', 'heuristic'], preset, games: 2, record: 'all', workers: 1, out });
  return join(out, 'games.jsonl');
}

test('a turn depends on the seed and the hand, and not on the hidden tiles', async () => {
  const swapped = (a, b) => HANDS.map((hand) => hand.map((tile) => (tile === a ? b : tile === b ? a : tile)));
  const shown = (hands, seed = 1) => analyze({ file: handWritten(hands).file, round: 1, turn: 5, samples: 64, seed });
  const original = await shown(HANDS);
  expect(original.turns[0].moves.map(({ move }) => move).sort()).toEqual(['2-1@3-2', '4-2@3-2', '6-1@6-6', '6-5@6-6']);
  expect(await shown(swapped('4-4', '0-0'))).toEqual(original);
  expect(await shown(swapped('6-3', '1-1'))).toEqual(original);
  expect((await shown(swapped('5-5', '0-0'))).turns[0].moves).not.toEqual(original.turns[0].moves);
  expect(await shown(HANDS, 2)).not.toEqual(original);
});

test.each(['quinientos', 'fives'])('in %s, a costly move has the same figures when shown alone', async (preset) => {
  const file = await recorded(preset);
  const { entrants } = await analyze({ file, game: 1, samples: 32, top: 2 });
  const costly = entrants.flatMap(({ costliest }) => costliest);
  expect(costly).toHaveLength(4);
  for (const { game, round, turn, played, best, picked, loss, loss_low } of costly) {
    const { moves } = (await analyze({ file, game, round, turn, samples: 32 })).turns[0];
    expect(moves[0]).toMatchObject({ move: best, best: true });
    expect(moves.find((row) => row.picked)).toMatchObject({ move: picked, loss: 0 });
    expect(moves.find((row) => row.played)).toMatchObject({ move: played, loss, loss_low });
  }
});

test('the parts of a loss add up to it, and show the habits of a bot', async () => {
  const out = join(scratch(), 'run');
  await match({ entrants: ['pip-dump'], games: 2, record: 'all', workers: 1, report: false, out });
  const [entrant] = (await analyze({ file: join(out, 'games.jsonl'), samples: 32, top: 1000 })).entrants;
  for (const parts of [entrant.stages, entrant.mistakes]) {
    expect(parts.reduce((sum, { mean_loss }) => sum + mean_loss, 0)).toBeCloseTo(entrant.mean_loss, 4);
    expect(parts.reduce((sum, { moves }) => sum + moves, 0)).toBe(entrant.costliest.length);
  }
  const made = entrant.mistakes.filter(({ moves }) => moves > 0).map(({ kind }) => kind);
  expect(made).toEqual(['wrong end', 'laid a double', 'kept a double', 'too heavy', 'other tile']);
  for (const { turn, stage, mistake, played, picked } of entrant.costliest) {
    expect(stage === 'lead').toBe(turn === 1);
    expect(mistake === 'wrong end').toBe(played.slice(0, 3) === picked.slice(0, 3));
    if (mistake === 'kept a double') expect(picked).toMatch(/^(\d)-\1/);
  }
});

test('losses come from fresh samples, and average to the mean loss', async () => {
  const { entrants } = await analyze({ file: await recorded('quinientos'), game: 0, samples: 32, top: 1000 });
  for (const { costliest, choices, best_choices, mean_loss } of entrants) {
    expect(costliest).toHaveLength(choices - best_choices);
    expect(costliest.reduce((sum, { loss }) => sum + loss, 0) / choices).toBeCloseTo(mean_loss, 4);
  }
  // On the samples that picked the best move, no loss could be negative.
  expect(entrants.some(({ costliest }) => costliest.some(({ loss }) => loss < 0))).toBe(true);
});

test('a pass and a forced move are said to be so', async () => {
  const { file } = handWritten(HANDS, ['6-6', '6-4@6-6', '4-3@6-4', '3-2@4-3', '2-1@3-2', '6-3@6-6']);
  expect((await analyze({ file, round: 1, turn: 1, samples: 32 })).turns[0].kind).toBe('forced');
  const games = await recorded('quinientos');
  const { rounds } = JSON.parse(readFileSync(games, 'utf8').split('\n')[0]);
  const round = rounds.findIndex(({ turns }) => turns.includes('pass'));
  const turn = rounds[round].turns.indexOf('pass') + 1;
  const { stdout } = await capicu(['analyze', games, '--game=0', `--round=${round + 1}`, `--turn=${turn}`]);
  expect(stdout).toMatch(/had no legal move, and had to pass\.\n$/);
});

test.each([
  [{ game: 4 }, 'numbered from 0 to 0'],
  [{ round: 0 }, 'Its rounds are numbered from 1 to 1'],
  [{ round: 1, turn: 7 }, 'Its turns are numbered from 1 to 6'],
  [{ with: 'random+pip-dump' }, 'names partners'],
])('refuses %j', async (options, message) => {
  const error = await analyze({ file: handWritten().file, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('the command prints CSV, takes no file for it, and fails with a policy that throws', async () => {
  const { folder } = handWritten();
  const bot = "export default { name: 'bad', create: () => ({ choose() { throw new Error('oops'); } }) };";
  writeFileSync(join(folder, 'bad.js'), bot);
  const [table, misread, failed] = await Promise.all(
    ['--csv --samples 32', '--csv out.csv', '--with ./bad.js'].map((rest) =>
      capicu(`analyze games.jsonl ${rest}`, folder),
    ),
  );
  const names = parse(table.stdout, { columns: true }).map(({ entrant }) => entrant);
  expect(names).toEqual(['seat 0', 'seat 1', 'seat 2', 'seat 3']);
  expect(misread).toMatchObject({ status: 2, stdout: '' });
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringMatching(/turn 2: .*failed in a playout.*oops/) });
});

/** A file of one game, cut to `rounds` rounds, the last of them to `turns` turns. */
function cut({ rules, rounds }, round, turns) {
  const { hands, boneyard, firstSeat } = rounds[round - 1];
  const last = { hands, boneyard, firstSeat, turns: rounds[round - 1].turns.slice(0, turns) };
  return join(
    scratch({ 'cut.json': JSON.stringify({ rules, rounds: [...rounds.slice(0, round - 1), last] }) }),
    'cut.json',
  );
}

const firstGame = (file) => JSON.parse(readFileSync(file, 'utf8').split('\n')[0]);

test.each(['quinientos', 'five-up'])('in %s, the next turn has the figures that it has once made', async (preset) => {
  const file = await recorded(preset);
  const record = firstGame(file);
  const margins = ({ moves }) => Object.fromEntries(moves.map(({ move, margin }) => [move, margin]));
  for (let turn = 1; turn <= record.rounds[1].turns.length; turn++) {
    const [made] = (await analyze({ file, game: 0, round: 2, turn, samples: 32 })).turns;
    const [next] = (await analyze({ file: cut(record, 2, turn - 1), turn: 'next', samples: 32 })).turns;
    expect(next).toMatchObject({
      round: 2,
      turn,
      seat: made.seat,
      kind: made.kind,
      position: made.position,
      made: false,
    });
    expect(margins(next)).toEqual(margins(made));
    expect(next.moves.filter(({ played }) => played)).toEqual([]);
  }
});

test('a record of one round needs no --round, and its next turn may be given by number', async () => {
  const { folder } = handWritten(HANDS, TURNS.slice(0, 4));
  const [byNumber, byName] = await Promise.all(
    ['5', 'Next'].map((turn) => capicu(`analyze games.jsonl --turn ${turn}`, folder)),
  );
  expect(byNumber.stdout).toContain('round 1, turn 5: seat 0 to move');
  expect(byNumber.stdout).not.toContain('played');
  expect(byName).toEqual(byNumber);
});

test('a turn that is ambiguous, or past the end of a round, is refused', async () => {
  const file = await recorded('quinientos');
  const record = firstGame(file);
  const { length } = record.rounds[0].turns;
  await expect(analyze({ file, turn: 2 })).rejects.toThrow('--game N');
  await expect(analyze({ file, game: 0, turn: 2 })).rejects.toThrow('--round R');
  await expect(analyze({ file, game: 0, turn: 'next' })).rejects.toThrow('has no next turn');
  await expect(analyze({ file: cut(record, 1, length), turn: 'next' })).rejects.toThrow("Add the next round's deal");
  await expect(analyze({ file: cut(record, 1, length), turn: length + 1 })).rejects.toThrow(`from 1 to ${length}.`);
});

test('no move is clearly better than the best, in any turn or costly move', async () => {
  const file = await recorded('quinientos');
  const options = { file, game: 0, round: 7, samples: 32 };
  const costly = (await analyze({ ...options, top: 100 })).entrants.flatMap(({ costliest }) => costliest);
  for (let turn = 1; turn <= firstGame(file).rounds[6].turns.length; turn++) {
    const { moves } = (await analyze({ ...options, turn })).turns[0];
    const isOverturned = moves.some(({ win_chance_loss_high }) => win_chance_loss_high < 0);
    expect(moves.filter(({ best }) => best)).toEqual([moves[0]]);
    expect(moves[0].picked).toBe(!isOverturned);
    if (isOverturned) expect(moves[0].win_chance).toBe(Math.max(...moves.map((row) => row.win_chance)));
    for (const { best } of costly.filter((move) => move.turn === turn)) expect(best).toBe(moves[0].move);
  }
});

test('the lines name a planted habit, paste into a playbook, and do not depend on the threads', async () => {
  const folder = scratch({ 'rash.playbook': 'base heuristic\nrash = 5000 if open_next_opened\n' });
  const out = join(folder, 'run');
  await match({ entrants: [join(folder, 'rash.playbook')], games: 4, record: 'all', workers: 1, report: false, out });
  const options = { file: join(out, 'games.jsonl'), samples: 64, with: 'heuristic' };
  const [{ lines }] = (await analyze({ ...options, workers: 1 })).entrants;
  expect(lines[0].line).toMatch(/ = -\d+ if open_next_opened$/);
  expect(lines[0].habit).toBe('You too often open a number that the next seat has opened');
  expect(lines[0].mean_loss_low).toBeGreaterThan(0);
  expect(Object.keys(readPlaybook(lines.map(({ line }) => line).join('\n')).params)).toHaveLength(lines.length);
  expect((await analyze({ ...options, workers: 2 })).entrants[0].lines).toEqual(lines);
});
