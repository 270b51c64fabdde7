// Slips of the hand, reloads, second tabs and small screens.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { newGame } from '../../dist/src/game.js';
import { story } from '../../src/web/engine/story.js';
import { launchChromium } from '../support/browser.js';
import { capicu, scratch } from '../support/cli.js';
import { eventually, visit } from '../support/page.js';
import { serveFolder, serveTable } from '../support/table.js';

const SMALL_SCREENS = [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
  { width: 844, height: 390 },
];

function played(seed, rules = { target: 200 }) {
  const game = newGame({ rules, seed, seats: ['Ana', 'Beto', 'Cruz', 'Dora'] });
  while (!game.over) game.play(game.moves[0]);
  return game.record();
}
const fileOf = (seeds) => seeds.map((seed, game) => JSON.stringify({ ...played(seed), game })).join('\n');
const kept = (key, value) => ({ [`capicu.${key}`]: JSON.stringify({ format: 1, ...value }) });

let browser, folder, table;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'capicu-'));
  writeFileSync(join(folder, 'games.jsonl'), fileOf(['a', 'b']));
  [browser, table] = await Promise.all([launchChromium(), serveTable(['games.jsonl'], folder)]);
});
afterAll(async () => {
  await Promise.all([browser.close(), table.stop()]);
  rmSync(folder, { recursive: true, force: true });
});

const open = (path, options = {}) => visit(browser, `${table.url}#/${path}`, options);

/** Those of the parts that are not wholly on the screen, or have something over their middle. */
function outOfView(parts) {
  return parts.evaluateAll((nodes) =>
    nodes.flatMap((node) => {
      const { top, bottom, left, right } = node.getBoundingClientRect();
      const isClear = node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      return isClear && top >= -1 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth
        ? []
        : node.outerHTML;
    }),
  );
}

async function expectInView({ page }, parts) {
  for (const size of SMALL_SCREENS) {
    await page.setViewportSize(size);
    await page.evaluate(() => scrollTo(0, 0));
    await eventually(async () => [await page.evaluate(() => innerWidth), await outOfView(page.locator(parts))]).toEqual(
      [size.width, []],
    );
  }
}

describe('a review', () => {
  test("as one seat never shows another's hand, and is stepped by keys from its lists", async () => {
    const visitor = await open('watch/0');
    const { page } = visitor;
    await visitor.choose('Hands', 'As Beto saw');
    const openHands = '.others .held:not(.backs)';
    await eventually(() => page.locator(openHands).count()).toBe(0);
    await page.evaluate((openHands) => {
      const look = () => void (globalThis.hasShown ||= document.querySelector(openHands) !== null);
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
    }, openHands);
    await visitor.role('combobox', /^Round/).selectOption('2');
    await visitor.sees('status', 'Round 2 is dealt.');

    const hands = visitor.role('combobox', 'Hands');
    await hands.press('ArrowRight');
    await visitor.sees('heading', 'Turn 2:');
    expect(await hands.inputValue()).toBe('1');
    await hands.dispatchEvent('keydown', { key: ']', ctrlKey: true, altKey: true });
    await visitor.role('region', "Round 2's score").waitFor();
    expect(await page.evaluate(() => globalThis.hasShown)).toBe(false);
  });

  test('keeps its place and focus past a refused file, and opens again', async () => {
    const visitor = await open('watch');
    await visitor.link(/^Game 1/);
    await visitor.choose('Hands', 'As Cruz saw');
    await visitor.button('Next turn');
    await visitor.link('All games');
    await eventually(() => visitor.page.locator(':focus').allTextContents()).toEqual([
      expect.stringMatching(/^Game 1/),
    ]);
    for (const [text, message] of [
      ['{"a":1}\n{"b":2}\n{"c":3}', /line 1: This is not a game record/],
      ['{"rounds":3}\n{"rounds":4}', /line 1, game 0/],
    ]) {
      await visitor.pickFile('other.jsonl', text);
      await visitor.sees('alert', message);
      await visitor.sees('heading', 'games.jsonl: 2 games');
    }
    await visitor.link(/^Game 1/);
    await visitor.sees('heading', 'Turn 2:');
    expect(await visitor.role('combobox', 'Hands').inputValue()).toBe('2');
    await eventually(() => visitor.role('region', 'Costliest moves').getAttribute('aria-busy')).toBe('false');
    expect(await visitor.role('alert').count()).toBe(0);
  });

  test('keeps the focus in its list of costliest moves, as they are weighed and sorted', async () => {
    const visitor = await open('watch');
    await visitor.page.evaluate(() => {
      const observer = new MutationObserver(() => {
        const first = document.querySelector('.costliest button');
        first?.focus();
        if (first) observer.disconnect();
        globalThis.firstListed = first;
      });
      observer.observe(document.body, { subtree: true, childList: true });
    });
    await visitor.link(/^Game 0/);
    const costliest = visitor.role('region', 'Costliest moves');
    await eventually(() => costliest.getAttribute('aria-busy')).toBe('false');
    expect(
      await costliest
        .getByRole('button')
        .first()
        .evaluate((top) => top === globalThis.firstListed),
    ).toBe(false);
    expect(await costliest.locator('button:focus').count()).toBe(1);
  });

  test('of a picked file asks for it after a reload, and goes on at the same turn and seat', async () => {
    const visitor = await open('watch');
    await visitor.sees('heading', '2 games');
    const pick = () => visitor.pickFile('games.jsonl', fileOf(['x', 'y', 'z']));
    await pick();
    await visitor.sees('heading', '3 games');
    await visitor.link(/^Game 1/);
    await visitor.choose('Hands', 'As Dora saw');
    await visitor.button('Next turn');
    await visitor.sees('heading', 'Turn 2:');
    await visitor.page.reload();
    await visitor.sees('alert', 'Pick that file again');
    await pick();
    await visitor.sees('heading', 'Turn 2:');
    expect(await visitor.role('combobox', 'Hands').inputValue()).toBe('3');
    expect((await visitor.save()).record.seed).toBe('y');
  });

  test("has the hand, the buttons and a round's result in view on small screens", async () => {
    const visitor = await open('watch/0', { by: 'touch' });
    for (const [key, status] of [
      ['[', 'Round 1 is dealt'],
      [']', /went out|Blocked/],
    ]) {
      await visitor.role('slider').press(key);
      await visitor.sees('status', status);
      await expectInView(visitor, '.near :is(button, input, .status), .seat');
    }
  });
});

describe('advice', () => {
  const HAND = '6-3 5-5 4-1 2-0 3-3 1-0 4-4'.split(' ');
  const DEALT = HAND.map((toggled) => ({ toggled }));
  const OPENED = [...DEALT, { first: 1 }, { seat: 1, text: '6-6' }, { seat: 2, text: '6-5@6-6' }];
  const situation = { round: '1', scores: {}, lead: '', roundBonus: '' };
  const withNotes = (notes) =>
    open('advice', { by: 'touch', stored: kept('advice', { draft: { preset: 'quinientos' }, situation, notes }) });
  const notesOf = async (visitor) => JSON.parse((await visitor.stored())['capicu.advice']).notes;
  const tile = (visitor, name) => visitor.page.locator(`button[data-tile="${name}"][aria-disabled=false]`);

  test.each(['Pass', 'six four'])('takes a doubled tap on %s once', async (name) => {
    const notes = OPENED.slice(0, -1);
    const visitor = await withNotes(notes);
    await visitor.tapTwice(visitor.role('button', name), () => visitor.role('group', /Previous played/).waitFor());
    expect(await notesOf(visitor)).toHaveLength(notes.length + 1);
  });

  test('takes a doubled or held Enter once', async () => {
    const notes = OPENED.slice(0, -1);
    const visitor = await withNotes(notes);
    const { page } = visitor;
    await visitor.role('button', 'Pass').focus();
    await page.keyboard.down('Enter');
    await page.locator('.tray[aria-label*=Previous] :focus').waitFor();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await notesOf(visitor)).toHaveLength(notes.length + 1);

    await visitor.button('Undo');
    // From here every key comes at one moment, however slow the machine.
    await page.evaluate(() => Object.defineProperty(Event.prototype, 'timeStamp', { value: 1e6 }));
    await visitor.role('button', 'six four').press('Enter');
    await visitor.role('group', /Previous played/).waitFor();
    await page.keyboard.press('Enter');
    expect(await notesOf(visitor)).toHaveLength(notes.length + 1);
  });

  test('has each step of an entry in view on small screens', async () => {
    const visitor = await withNotes([]);
    const parts = '.near :is(.status, .actions button, .hand button, .tray button:first-child), .dealing button';
    await tile(visitor, '6-6').waitFor();
    await expectInView(visitor, parts);
    for (const name of HAND) await tile(visitor, name).tap();
    await visitor.button('Next');
    await tile(visitor, '6-6').waitFor();
    await expectInView(visitor, parts);
    await tile(visitor, '6-6').tap();
    await visitor.role('button', 'Pass').waitFor();
    await expectInView(visitor, parts);
  });

  test('has an Undo that stays put, and first puts a lifted tile back', async () => {
    const visitor = await withNotes(OPENED);
    await visitor.button('Pass');
    await visitor.sees('status', 'Best:');
    expect(await notesOf(visitor)).toEqual([...OPENED, { seat: 3, text: 'pass' }]);
    const undo = visitor.role('button', 'Undo');
    const box = await undo.boundingBox();
    await undo.tap();
    await tile(visitor, '5-3').tap();
    await visitor.sees('status', 'Best:');
    await tile(visitor, '6-3').tap();
    await visitor.sees('status', /Choose an end for 6-3\. Best:/);
    await undo.tap();
    await eventually(() => visitor.ends.count()).toBe(0);
    for (let left = OPENED.length + 1; left >= HAND.length; left--) {
      expect(await notesOf(visitor)).toHaveLength(left);
      await undo.tap();
      expect(await undo.boundingBox()).toEqual(box);
    }
  });

  test('says at once that no deal fits, and lets a dealt tile be corrected', async () => {
    const visitor = await withNotes([...DEALT.with(0, { toggled: '6-6' }), { first: 1 }]);
    await tile(visitor, '2-2').tap();
    await visitor.sees('alert', /No deal fits turn 1.*6-6/);
    await visitor.button('Undo');
    await visitor.button('Correct a tile');
    await tile(visitor, '6-6').tap();
    await tile(visitor, '6-3').tap();
    await tile(visitor, '6-6').tap();
    await visitor.sees('status', 'What did Partner play?');
    const held = await visitor.hand.getByRole('button').evaluateAll((all) => all.map(({ dataset }) => dataset.tile));
    expect(held.sort()).toEqual(HAND.toSorted());
    expect(await visitor.role('alert').count()).toBe(0);
  });

  test('keeps the score from the pips that it asks for, and can undo a new round or game', async () => {
    const rounds = [...'abcdefgh'].map((seed) => story(played(seed, {}), 1));
    const { frames, turns, end } = rounds.find(({ end }) => end.end === 'out' && end.seat === 1);
    const visitor = await withNotes([
      ...frames[0].hands[0].map((toggled) => ({ toggled })),
      ...turns.map(({ seat, text }) => ({ seat, text })),
    ]);
    await visitor.type('Pips: Partner', '200');
    await visitor.button('Score');
    await visitor.sees('alert', 'Type a whole number from');
    await visitor.type('Pips: Partner', String(end.pipsLeft[2]));
    await visitor.button('Score');
    await visitor.sees('status', /Next went out.*\+100 round bonus/);
    const standing = async () => [await visitor.round(), await visitor.scores()];
    await visitor.button('Next round');
    await eventually(standing).toEqual([2, end.scores]);
    await visitor.button('New game');
    await eventually(standing).toEqual([1, [0, 0]]);
    await visitor.page.reload();
    await visitor.button('Undo');
    await visitor.button('Undo');
    await visitor.sees('status', 'Next went out');
    expect(await standing()).toEqual([1, end.scores]);
  });

  test('tells a bad score beside its field, and shares its notes with a second tab', async () => {
    const visitor = await withNotes(OPENED);
    await visitor.type(/^Score: You/, '500');
    await visitor.sees('alert', /^Type a whole number from 0 to 499\.$/);
    await eventually(() => outOfView(visitor.role('alert'))).toEqual([]);
    await visitor.type(/^Score: You/, '120');

    const other = await visitor.anotherTab();
    await other.button('Pass');
    await visitor.page.bringToFront();
    await tile(visitor, '5-5').tap();
    await eventually(() => notesOf(visitor)).toEqual([
      ...OPENED,
      { seat: 3, text: 'pass' },
      { seat: 0, text: '5-5@6-5' },
    ]);
    await other.sees('listitem', 'You played 5-5');

    // A tab hears nothing of its own storage, as a sleeping one hears nothing of another's.
    await other.page.evaluate(() => {
      localStorage.removeItem('capicu.advice');
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    });
    await other.sees('status', '7 to go');
  });
});

describe('play', () => {
  const BONUS = 'double-out=50 on out if double';

  test('the form keeps typed bonuses, contradicts no switch, and tells a fault in view while it holds', async () => {
    const visitor = await open('', { by: 'touch' });
    const bonuses = () => visitor.role('textbox', /^Bonuses/).inputValue();
    await visitor.type(/^Bonuses/, BONUS);
    await visitor.choose('Preset', 'jamaican');
    await eventually(bonuses).toBe(`domino=1 on out\n${BONUS}`);
    await visitor.choose('Preset', 'quinientos');
    await eventually(bonuses).toBe(BONUS);

    await visitor.page.getByText('Switches').tap();
    const teams = () => visitor.role('combobox', 'teams').inputValue();
    await visitor.type('players', '2');
    await eventually(teams).toBe('false');
    await visitor.type('players', '5');
    await visitor.sees('alert', '5 hands of 7');
    await eventually(() => outOfView(visitor.role('alert'))).toEqual([]);
    await visitor.type('players', '4');
    await eventually(teams).toBe('true');

    await visitor.type('hand-size', '5');
    await visitor.choose(/^Seat 1/, 'learned');
    await visitor.button('Deal');
    await visitor.sees('alert', 'learned cannot play');
    await visitor.choose(/^Seat 1/, 'random');
    await eventually(() => visitor.role('alert').count()).toBe(0);
    // Both come before the first game is dealt.
    await visitor.role('button', 'Deal').evaluate((deal) => [deal.click(), deal.click()]);
    await visitor.sees('region', BONUS);
    expect(Object.keys(await visitor.stored()).filter((key) => key.includes('game.'))).toHaveLength(1);
  });

  test("a hint outlasts a lifted tile, and a round's result a reload", async () => {
    const game = newGame({ rules: 'quinientos', seed: '7', seats: ['You', 'greedy', 'greedy', 'greedy'] });
    const twofold = () => game.moves.map((move) => move.split('@')[0]).find((tile, at, all) => all.indexOf(tile) < at);
    while (game.seat !== 0 || !twofold()) game.play(game.moves[0]);
    const entrants = [null, ...Array(3).fill({ label: 'greedy', isGuest: false })];
    const stored = { ...kept('game.a', { record: game.record(), entrants }), ...kept('pace', { pause: 0 }) };
    const visitor = await open('game/a', { stored });
    await visitor.button('Hint');
    await visitor.sees('status', 'Best:');
    await visitor.hand.locator(`[data-tile="${twofold()}"]`).click();
    await visitor.sees('status', /Choose an end.*Best:/);
    await visitor.page.keyboard.press('Escape');

    while ((await visitor.awaited()) === 'tile') await visitor.layTile();
    await visitor.page.reload();
    await visitor.role('region', `Round ${game.round}'s score`).waitFor();
    await visitor.button('Next round');
    await eventually(() => visitor.round()).toBe(game.round + 1);
    await visitor.page.reload();
    expect(await visitor.round()).toBe(game.round + 1);
  });
});

test('a second export is played in place of the first, whatever the browser has cached', async () => {
  const cwd = scratch();
  const site = await serveFolder(join(cwd, 'site'));
  onTestFinished(site.stop);
  let visitor;
  for (const word of ['First', 'Second']) {
    writeFileSync(
      join(cwd, 'bot.js'),
      `export default { create: () => ({ choose() { throw new Error('${word}'); } }) };`,
    );
    expect(await capicu('play --export site --with ./bot.js', cwd)).toMatchObject({ status: 0 });
    await visitor?.page.goto('about:blank');
    await visitor?.page.goto(site.url);
    visitor ??= await visit(browser, site.url);
    await visitor.deal({ preset: 'fives', seed: '7', seats: { 0: 'random' } });
    await visitor.sees('alert', word);
  }
});

test('the page says why saved games are missing at another port', async () => {
  const { page } = await open('');
  await page.context().route('**/table.json', (route) => route.fulfill({ json: { guests: [], busyPort: 6655 } }));
  await page.reload();
  expect(await page.getByRole('note').textContent()).toContain('Port 6655 was in use');
});
