import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadGame, readPlaybook } from '../../dist/src/game.js';
import { moveWords } from '../../src/web/table/moves.js';
import { launchChromium } from '../support/browser.js';
import { capicu, ROOT, scratch } from '../support/cli.js';
import { eventually, visit } from '../support/page.js';
import { serveFolder, serveTable } from '../support/table.js';

const TEXT = `base greedy
doubles = 300 if double
idle = 0 times pips
light = -200 times pips # a bad idea
never = 5 if laid > 99
`;
const WORK = {
  name: 'club',
  text: TEXT,
  draft: { preset: 'quinientos' },
  opponent: 'pip-dump',
  games: '600',
  seed: '1',
};

let browser, server, folder;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'capicu-'));
  [browser, server] = await Promise.all([launchChromium(), serveTable([], folder)]);
});
afterAll(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const kept = (changes = {}) => ({ 'capicu.lab.1': JSON.stringify({ format: 1, ...WORK, ...changes }) });
const packed = (value) => deflateSync(JSON.stringify(value)).toString('base64url');
const openLab = (changes, by = 'mouse') => visit(browser, `${server.url}#/lab`, { by, stored: kept(changes) });
const editorOf = (visitor) => visitor.role('textbox', 'Playbook');
const textOf = async (visitor) => (await editorOf(visitor).locator('.cm-line').allTextContents()).join('\n');
const shelfOf = (visitor) => visitor.role('combobox', 'Open').getByRole('option').allTextContents();

async function saved(visitor, button) {
  const [download] = await Promise.all([visitor.page.waitForEvent('download'), visitor.button(button)]);
  return { [download.suggestedFilename()]: readFileSync(await download.path(), 'utf8') };
}

/** Runs the command that the page shows on the playbook that it saves, and compares the CSV and the verdict. */
async function expectCommand(visitor, title, csv) {
  const table = await saved(visitor, `Save ${csv}`);
  const cwd = scratch(await saved(visitor, 'Save playbook'));
  const panel = visitor.role('region', title);
  const command = await panel.getByText(/^capicu /).innerText();
  const [, ...words] = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const { status, stdout, stderr } = await capicu([...words, '--out', 'out', '--no-report', '--json'], cwd);
  expect(status, stderr).toBe(0);
  expect(table[csv]).toBe(readFileSync(join(cwd, 'out', csv), 'utf8'));
  const result = JSON.parse(stdout);
  expect(await panel.getByRole('status').textContent()).toBe(result.verdict);
  return { command, result, panel };
}

test('by keyboard, facts are offered, every mistake is marked, and a run waits for them', async () => {
  const visitor = await openLab({ text: '' }, 'keyboard');
  const { page } = visitor;
  await visitor.type('Name', 'club');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.type('a = 5 if open_partner_op');
  await visitor
    .role('option', /^open_partner_opened.*your partner's seat: whether the seat has left it open/)
    .waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('\nb = 1 if dubble \nc = 2 times pips\nbase expert ');
  await visitor.sees('status', /Line 2:.*Did you mean double\?.*Line 4:.*expert/);
  await eventually(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['dubble', 'expert']);
  await page.keyboard.press('ControlOrMeta+Enter');
  await visitor.sees('alert', /Mend line 2/);

  await visitor.button(/^Line 4/);
  await page.keyboard.type('greedy ');
  await eventually(() => visitor.role('button', /^Line/).count()).toBe(1);
  await visitor.button(/^Line 2/);
  await page.keyboard.type('double');
  await visitor.sees('status', /No mistakes/);
  await visitor.type('Games', 'many');
  await visitor.sees('alert', /Games must be a whole number/);
  await visitor.type('Games', '200');
  await visitor.button('Run');
  await visitor.role('button', 'Save summary.csv').waitFor();
  expect((await saved(visitor, 'Save playbook'))['club.playbook']).toMatch(
    /^a = 5 if open_partner_opened\nb = 1 if double/,
  );
});

test("a bonus's events and facts are offered, and its mistakes are marked where they are typed", async () => {
  const visitor = await openLab({ draft: { preset: 'jamaican' } });
  const { page } = visitor;
  await visitor.role('textbox', /^Bonuses/).press('ControlOrMeta+End');
  await page.keyboard.type('\n\nbig=50 on blo');
  await visitor.role('option', /^block.*winner of a blocked round/).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type(' if dubble \ndomino=2 on lay if own_sc');
  await visitor.role('option', /^own_score/).waitFor();
  await page.keyboard.press('Enter');
  await visitor.sees('status', /Line 3: unknown fact "dubble".*Line 4: The bonus domino is given twice/);
  await eventually(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['dubble', 'domino']);
  expect(await visitor.role('alert').count()).toBe(0);
  await visitor.button('Run');
  await visitor.sees('alert', /big=50 on block if dubble/);
});

test('a playbook file opens beside the others, as it was saved, and what is no playbook is refused', async () => {
  const visitor = await openLab();
  async function pick(name, buffer) {
    const [chooser] = await Promise.all([visitor.page.waitForEvent('filechooser'), visitor.button('Open a file')]);
    await chooser.setFiles({ name, mimeType: '', buffer });
  }
  await pick('big.playbook', Buffer.alloc(1_000_001, '#'));
  await visitor.sees('alert', /big\.playbook is larger than/);
  await pick('club.docx', Buffer.from('PK\x03\x04\0\0'));
  await visitor.sees('alert', /club\.docx is not plain text/);
  await pick("José's club.playbook.txt", Buffer.from('\uFEFF# capicú\r\nheavy = 1 times pips\r\n', 'utf16le'));
  await eventually(() => shelfOf(visitor)).toEqual(['José-s-club', 'club']);
  expect(Object.values(await saved(visitor, 'Save playbook'))).toEqual(['# capicú\nheavy = 1 times pips\n']);
});

test("two tabs lose none of each other's edits or results", async () => {
  const first = await openLab();
  await editorOf(first).waitFor();
  const second = await first.anotherTab();
  await second.type('Playbook', 'shared = 1');
  await eventually(() => textOf(first)).toBe('shared = 1');
  await first.button('New');
  await first.button('untitled');
  await eventually(() => shelfOf(first)).toEqual(['untitled', 'club']);
  for (const [tab, seed] of [
    [second, 'second'],
    [first, 'first'],
  ]) {
    await tab.type('Seed', seed);
    await tab.button('Run');
    await tab.role('button', 'Save summary.csv').waitFor();
  }
  await second.page.reload();
  await second.sees('code', /club\.playbook.*--seed second/);

  // The first tab drew its list before this edit.
  await second.type('Games', '700');
  await eventually(async () => (await first.stored())['capicu.lab.1']).toContain('700');
  await first.choose('Open', 'club');
  await eventually(() => first.role('textbox', 'Games').inputValue()).toBe('700');

  first.page.on('dialog', (dialog) => dialog.accept());
  await first.button('Delete');
  await eventually(() => second.role('textbox', 'Seed').inputValue()).toBe('first');
  await second.sees('code', /untitled\.playbook.*--seed first/);
});

test.each([
  ['is full', () => (Storage.prototype.setItem = () => JSON.parse('full'))],
  ['is turned off', () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('off') })],
])('where storage %s, the work lasts as long as the page, which says so and asks before it goes', async (_, refuse) => {
  const visitor = await visit(browser, server.url);
  const { page } = visitor;
  await visitor.role('button', 'Deal').waitFor();
  await page.evaluate(`void (${refuse})()`);
  await visitor.link('Lab');
  await visitor.sees('alert', 'a reload would lose it');
  await visitor.type('Playbook', 'mine = 1');
  await visitor.button('New');
  await visitor.button('untitled');
  await eventually(() => shelfOf(visitor)).toEqual(['untitled', 'club']);
  page.once('dialog', (dialog) => dialog.accept());
  await visitor.button('Delete');
  await eventually(() => shelfOf(visitor)).toEqual(['club']);
  await visitor.button('Play against it');
  await visitor.role('region', 'Table').waitFor();
  await visitor.link('Lab');
  expect(await saved(visitor, 'Save playbook')).toEqual({ 'club.playbook': 'mine = 1' });

  const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe('beforeunload');
  await dialog.dismiss();
});

test('on a phone, a run and the worth of its lines are those of the commands, and outlast a reload', async () => {
  const draft = { preset: 'quinientos', players: '3', teams: 'false', target: '150' };
  const visitor = await openLab({ draft, games: '1,000' }, 'touch');
  const { page } = visitor;
  await page.setViewportSize({ width: 320, height: 568 });
  await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 }));
  await visitor.type(/^Bonuses/, 'double-out=50 on out if double');
  await eventually(async () => (await visitor.stored())['capicu.lab.1']).toContain('double-out');
  await visitor.choose('Opponent', 'playbook');
  await visitor.type('Seed', '-two words');
  await page.reload();

  await visitor.button('Run');
  const match = await expectCommand(visitor, 'Win rate', 'summary.csv');
  expect(match.command).toMatch(
    /^capicu match .\/club.playbook playbook .*double-out.* --games 1002 '--seed=-two words'$/,
  );
  expect(await match.panel.locator('strong').innerText()).toBe(
    `${(100 * match.result.summary[0].win_rate).toFixed(1)}%`,
  );

  await visitor.choose('Opponent', 'Itself');
  await visitor.sees('note', /Out of date/);
  await visitor.button('Weigh each line');
  await visitor.role('button', 'Save worth.csv').waitFor();
  await page.reload();
  const { result, panel } = await expectCommand(visitor, "Each line's worth", 'worth.csv');
  const ranked = result.lines.toSorted((a, b) => b.win_rate_change - a.win_rate_change);
  const rows = await panel.getByRole('listitem').allTextContents();
  expect(rows).toEqual(ranked.map(({ line, finding }) => expect.stringMatching(`^${line} ${finding} `)));
  expect(rows.at(-1)).toContain(`it plays ${moveWords(ranked.at(-1).move_with)}.`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect((await visitor.role('navigation').boundingBox()).height).toBeLessThan(50);
});

test('a stopped run keeps the figures of the games that it played, and another can start', async () => {
  const visitor = await openLab({ games: '100M', opponent: '' });
  await visitor.button('Run');
  await visitor.role('img', /narrowing/).waitFor();
  await visitor.button('Stop');
  const { panel, result } = await expectCommand(visitor, 'Win rate', 'summary.csv');
  expect(await panel.innerText()).toContain(`Stopped after ${result.summary[0].games.toLocaleString('en')} games`);
  await visitor.type('Games', '100');
  await visitor.button('Run');
  await panel.getByText(/^100 games in/).waitFor();
});

test('a link opens beside the saved work, and its playbook plays a game that outlasts a reload', async () => {
  const author = await openLab({ seed: 'shared' });
  await author.button('Copy link');
  const link = await author.role('textbox', 'Link').inputValue();
  const visitor = await visit(browser, link, { stored: kept({ text: 'mine = 1\n' }) });
  const { page } = visitor;
  await eventually(() => shelfOf(visitor)).toEqual(['club-2', 'club']);
  expect(await visitor.role('textbox', 'Seed').inputValue()).toBe('shared');
  expect(await visitor.stored()).toMatchObject(kept({ text: 'mine = 1\n' }));

  for (const [data, cause] of [
    [link.split('/').at(-1).slice(0, -9), /cut short/],
    [packed({ format: 2 }), /Upgrade/],
    [packed({ format: 1, ...WORK, text: 7 }), /damaged/],
    [packed({ format: 1, ...WORK, text: '#'.repeat(5e6) }), /more than a link may/],
    [packed({ format: 1, ...WORK, opponent: './bot.js' }), /built-in/],
    [packed({ format: 1, ...WORK, draft: { preset: 'fives', target: -1 } }), /target/],
  ]) {
    await page.goto(`${server.url}#/lab/${data}`);
    await visitor.sees('alert', cause);
  }
  await page.goto(link);
  await eventually(() => shelfOf(visitor)).toEqual(['club-2', 'club']);

  await visitor.button('Play against it');
  await visitor.choose('Pace', 'Instant');
  await visitor.playOn({ tiles: 1 });
  await page.reload();
  await visitor.playOn({ tiles: 1 });
  const { record } = await visitor.save();
  expect(record.seats).toEqual(['You', 'club-2', 'club-2', 'club-2']);
  const [game, playbook] = [loadGame(record, { round: 1 }), readPlaybook(TEXT)];
  for (const turn of record.rounds[0].turns.filter((each) => each !== 'pass')) {
    if (game.seat !== 0) expect(game.ask(playbook)).toBe(turn);
    game.play(turn);
  }
});

test('an export fetches the lab only when it is opened, and runs a shipped playbook', async () => {
  expect((await capicu('play --export site', folder)).status).toBe(0);
  const site = await serveFolder(join(folder, 'site'));
  onTestFinished(site.stop);
  const visitor = await visit(browser, site.url);
  const fetched = () =>
    visitor.page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    );
  await visitor.role('button', 'Deal').waitFor();
  expect(await fetched()).not.toContain('/lab-');
  await visitor.link('Lab');
  await editorOf(visitor).waitFor();
  expect(await fetched()).toContain('/lab-');

  await visitor.choose('Preset', 'fives');
  await visitor.button('New');
  await visitor.button('fives for these rules');
  await eventually(() => shelfOf(visitor)).toEqual(['fives', 'club']);
  const shipped = readFileSync(join(ROOT, 'strategies/playbooks/fives.playbook'), 'utf8');
  expect(await saved(visitor, 'Save playbook')).toEqual({ 'fives.playbook': shipped });
  await visitor.choose('Opponent', 'learned');
  await visitor.type('Games', '40');
  await visitor.button('Run');
  await expectCommand(visitor, 'Win rate', 'summary.csv');
});
