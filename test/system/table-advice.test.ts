import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { capicu } from '../support/cli.js';
import { eventually, expectWorths, serve, visit } from '../support/page.js';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

const tileIn = (group, tile) => group.locator(`button[data-tile="${tile}"][aria-disabled=false]`);

/** Taps in a hand as dealt, and then `taps`: tiles, and the names of buttons. */
async function enter(preset, dealt, taps) {
  const visitor = await visit(browser, `${(await serve()).url}#/advice`, { by: 'touch' });
  await visitor.choose('Preset', preset);
  await visitor.sees('status', `dealt in ${preset}`);
  for (const tile of dealt.split(' ')) await tileIn(visitor.role('group', 'The set'), tile).tap();
  await tapAll(visitor, taps);
  return visitor;
}

async function tapAll(visitor, taps) {
  for (const tap of taps.split(' ')) {
    if (/^\d/.test(tap)) await tileIn(visitor.role('region', 'Table'), tap).tap();
    else await visitor.button(tap);
  }
}

async function expectAdvice(visitor, preset, hand, played, ...flags) {
  const args = ['advise', '--preset', preset, '--hand', hand, '--played', played, '--json', ...flags];
  const { status, stdout, stderr } = await capicu(args);
  expect(status, stderr).toBe(0);
  const { best, moves, holds, boneyard } = JSON.parse(stdout);
  expectWorths(await visitor.worths(), moves);
  expect(await visitor.role('button', /, suggested$/).getAttribute('data-tile')).toBe(best.split('@')[0]);

  const rows = visitor.role('region', 'Who probably holds what').locator('tbody tr');
  const shown = (await rows.allInnerTexts()).map((text) => text.match(/\d+-\d+|\d+/g));
  const chances = [...holds, ...boneyard];
  const percents = ({ chance, chance_low, chance_high }) =>
    [chance, chance_low, chance_high].map((each) => String(Math.round(100 * each)));
  const tiles = [...new Set(chances.map(({ tile }) => tile))];
  expect(shown).toEqual(tiles.map((tile) => [tile, ...chances.filter((each) => each.tile === tile).flatMap(percents)]));
}

test("the manual's position in Quinientos gets the command's advice, and again after an undo and a reload", async () => {
  const hand = '6-3 5-5 4-1 2-0 3-3 1-0 4-4';
  const visitor = await enter('quinientos', hand, 'Next 6-6 6-5 Pass');
  await expectAdvice(visitor, 'quinientos', hand, '6-6 6-5 pass');
  await tapAll(visitor, 'Undo Undo');
  await visitor.sees('status', 'What did Partner play?');
  expect(await visitor.role('region', 'Advice').count()).toBe(0);
  await tapAll(visitor, '6-4 Pass');
  await visitor.sees('status', 'Best:');
  await visitor.page.reload();
  await expectAdvice(visitor, 'quinientos', hand, '6-6 6-4 pass');
});

test("the manual's position in Fives, with the player's own draw and the opponent's", async () => {
  // The 5-0 is drawn, since nothing that was dealt fits the 5-5.
  const hand = '6-3 6-4 4-1 2-0 3-3 1-0 4-4';
  const visitor = await enter('fives', hand, 'Opponent 5-5 Draw 5-0 5-0 Draw Draw 5-2');
  await expectAdvice(visitor, 'fives', hand, '5-5 draw 5-0 draw draw 5-2');
});

test('the seats draw in turn for a first double, until one is said to have it', async () => {
  const hand = '6-3 6-4 4-1 2-0 5-3 1-0 4-2';
  const visitor = await enter('fives', hand, 'You Draw 6-1 Draw Opponent 4-4');
  await expectAdvice(visitor, 'fives', `${hand} 6-1`, 'draw draw 4-4');
});

test('a position that no deal fits gives the reason, and undo mends it', async () => {
  const hand = '6-6 5-4 4-1 2-0 3-3 1-0 4-4';
  const visitor = await enter('quinientos', hand, 'Previous 5-5');
  const { stderr } = await capicu(['advise', '--hand', hand, '--played', '5-5']);
  await visitor.sees('alert', /6-6/);
  const [cause, fix] = (await visitor.role('alert').textContent()).split(' If any tile');
  expect(stderr).toContain(cause);
  expect(fix).toContain('set Lead to “Any tile”');
  await tapAll(visitor, 'Undo You');
  await visitor.sees('status', 'Best: 6-6');
  await eventually(() => visitor.role('alert').count()).toBe(0);
});
