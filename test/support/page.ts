// Drives the browser table as a person would, by roles and names.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { PIP_PATHS } from '../../src/web/board/pips.js';
import { DOUBLE_PRESS } from '../../src/web/common/presses.js';
import { capicu, scratch } from './cli.js';
import { serveTable } from './table.js';

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const NUMBER_NAMES = 'blank one two three four five six'.split(' ');
/** Only a broken page waits this long. */
const PATIENCE = 120_000;
const MOST_TABS = 80;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

/** `capicu play`, until the test ends. */
export async function serve(args = [], cwd = scratch(), command = undefined) {
  const server = await serveTable(args, cwd, command);
  onTestFinished(server.stop);
  return server;
}

/**
 * Opens `url` in a profile of its own, with `stored` in its localStorage. `by` is `mouse`, `touch` or `keyboard`.
 * The test fails on any error in the page, or any request to another origin.
 */
export async function visit(browser, url, { by = 'mouse', stored = {} } = {}) {
  const { origin } = new URL(url);
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const context = await browser.newContext({
    ...(by === 'touch' && PHONE),
    reducedMotion: 'reduce',
    storageState: { cookies: [], origins: localStorage.length > 0 ? [{ origin, localStorage }] : [] },
  });
  const faults = [];
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('request', (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
  context.setDefaultTimeout(PATIENCE);
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return new Visitor(page, by);
}

class Visitor {
  constructor(
    readonly page,
    readonly by,
  ) {}

  /** A text is the whole name. */
  role(role, name = undefined) {
    return this.page.getByRole(role, { name, exact: true });
  }

  get hand() {
    return this.role('group', 'Your tiles');
  }

  get ends() {
    return this.role('button', /^Play on the/);
  }

  /** Waits until something with this role says `text`. */
  sees(role, text) {
    return eventually(async () => (await this.role(role).allTextContents()).join('\n')).toMatch(text);
  }

  async #tabTo(control) {
    await control.waitFor();
    for (let tabs = 0; !(await control.evaluate((node) => node.matches(':focus'))); tabs++) {
      if (tabs === MOST_TABS) throw new Error(`Tab does not reach ${control}`);
      await this.page.keyboard.press('Tab');
    }
  }

  async press(control) {
    if (this.by !== 'keyboard') return this.by === 'touch' ? control.tap() : control.click();
    await this.#tabTo(control);
    // Any sooner, a second Enter on one control would be taken for a doubled one.
    const isAgain = await control.evaluate((node) => globalThis.lastEntered === (globalThis.lastEntered = node));
    if (isAgain) await this.page.waitForTimeout(DOUBLE_PRESS);
    return this.page.keyboard.press('Enter');
  }

  /** Taps one spot twice, with `between` awaited. However long that takes, the page counts it as one quick moment. */
  async tapTwice(control, between) {
    // This waits for an earlier press's shield, which would swallow both taps.
    await control.hover();
    const { x, y, width, height } = await control.boundingBox();
    const release = await this.page.evaluateHandle((moment) => {
      const [timer, held] = [setTimeout, []];
      globalThis.setTimeout = (run, delay) => (delay === moment ? held.push(run) : timer(run, delay));
      return () => [(globalThis.setTimeout = timer), held.forEach((run) => run())];
    }, DOUBLE_PRESS);
    const tap = () => this.page.touchscreen.tap(x + width / 2, y + height / 2);
    await tap().then(between).then(tap);
    await release.evaluate((run) => void run());
  }

  /** The same address in another tab of this profile. */
  async anotherTab() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Visitor(page, this.by);
  }

  button(name) {
    return this.press(this.role('button', name));
  }

  link(name) {
    return this.press(this.role('link', name));
  }

  async choose(name, label) {
    const list = this.role('combobox', name);
    if (this.by === 'keyboard') await this.#tabTo(list);
    return list.selectOption({ label });
  }

  async type(name, text) {
    const field = this.role('textbox', name);
    if (this.by !== 'keyboard') return field.fill(text);
    await this.#tabTo(field);
    await this.page.keyboard.press('ControlOrMeta+A');
    return this.page.keyboard.type(text);
  }

  pickFile(name, text) {
    return this.page.getByLabel('Records file').setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });
  }

  /** Starts a game from the lobby. `seats` has, by seat, any entrant that is to differ. */
  async deal({ seed, preset = undefined, seats = {}, target = undefined }) {
    if (preset) await this.choose('Preset', preset);
    if (target) {
      await this.press(this.page.getByText('Switches', { exact: true }));
      await this.type('target', String(target));
    }
    for (const [seat, label] of Object.entries(seats)) await this.choose(new RegExp(`^Seat ${seat}`), label);
    await this.type('Seed', seed);
    await this.button('Deal');
    await this.choose('Pace', 'Instant');
  }

  /** Waits until it is for the person to act, and says how: `tile`, `round` or `over`. */
  async awaited() {
    const tiles = this.hand.getByRole('button', { disabled: false });
    const round = this.page.getByRole('button', { name: 'Next round', disabled: false });
    const next = tiles.or(round).or(this.role('link', 'Review the game')).first();
    return next.evaluate((node) => (node.dataset.tile ? 'tile' : node.href ? 'over' : 'round'));
  }

  /** Lays the first tile that fits, on the first end offered. */
  async layTile() {
    const first = this.hand.getByRole('button', { disabled: false }).first();
    const tile = await first.getAttribute('data-tile');
    const laid = this.role('img', /on the table/).locator(`[data-tile="${tile}"]`);
    await this.press(first);
    await laid.or(this.ends).first().waitFor();
    if ((await this.ends.count()) > 0) await this.press(this.ends.first());
    await laid.waitFor();
  }

  /** Plays to the game's end, or for so many `tiles`. `beforeTile` is awaited at each of the person's turns. */
  async playOn({ tiles = Infinity, beforeTile = () => {} } = {}) {
    for (let next, laid = 0; (next = await this.awaited()) !== 'over';) {
      if (next === 'round') {
        const round = await this.round();
        await this.button('Next round');
        await eventually(() => this.round()).toBe(round + 1);
        continue;
      }
      if (laid++ === tiles) return;
      await beforeTile();
      await this.layTile();
    }
  }

  async round() {
    return Number(/Round (\d+)/.exec(await this.role('region', 'Scores').innerText())[1]);
  }

  async scores() {
    return (await this.role('region', 'Scores').getByRole('definition').allTextContents()).map(Number);
  }

  /** The record that "Save record" downloads, and the file's name. */
  async save() {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button('Save record')]);
    const text = readFileSync(await download.path(), 'utf8');
    return { name: download.suggestedFilename(), text, record: JSON.parse(text) };
  }

  /** Saves the finished game, and checks that `capicu replay` gives it the scores on the page. */
  async expectReplay() {
    const { text, record } = await this.save();
    const file = join(scratch({ 'saved.jsonl': text }), 'saved.jsonl');
    const { status, stdout, stderr } = await capicu(['replay', file, '--json']);
    expect(status, stderr).toBe(0);
    const { scores, winner } = JSON.parse(stdout);
    expect(await this.scores()).toEqual(scores);
    expect(scores[winner]).toBeGreaterThanOrEqual(record.rules.target);
    return record;
  }

  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** Each move of the worth table, with the figures of its row. */
  async worths() {
    const table = this.role('table', "Each move's worth");
    await table.waitFor();
    return table.locator('[data-move]').evaluateAll((rows) =>
      rows.map((row) => {
        const text = [...row.querySelectorAll('td')].map((cell) => cell.innerText).join(' ');
        return { move: row.dataset.move, figures: (text.match(/-?\d+\.\d/g) ?? []).map(Number) };
      }),
    );
  }

  /** Every double-six tile that the document draws or names, shown or not, outside the part named `except`. */
  async tilesInDocument(except = '') {
    // The board is drawn a frame after the rest, once it has a size.
    await this.role('img', /on the table/).waitFor();
    const { html, faces } = await this.page.evaluate((except) => {
      const body = document.body.cloneNode(true);
      body.querySelector(`[aria-label="${except}"]`)?.remove();
      const pictures = [...body.querySelectorAll('svg')];
      const faces = pictures.map((svg) => [...svg.querySelectorAll('path')].map((path) => path.getAttribute('d')));
      for (const svg of pictures) svg.remove();
      return { html: body.innerHTML, faces };
    }, except);
    const name = `(${NUMBER_NAMES.join('|')})`;
    const numbered = (names) => names.map((each) => NUMBER_NAMES.indexOf(each));
    const pairs = [
      ...faces.map((paths) => paths.map((path) => PIP_PATHS.indexOf(path)).filter((pips) => pips >= 0)),
      ...[...html.matchAll(/\b([0-6])-([0-6])\b/g)].map(([, ...halves]) => halves.map(Number)),
      ...[...html.matchAll(new RegExp(`\\b${name} ${name}\\b`, 'g'))].map(([, ...names]) => numbered(names)),
      ...[...html.matchAll(new RegExp(`\\bdouble ${name}\\b`, 'g'))].map(([, each]) => numbered([each, each])),
    ];
    const tiles = pairs.filter((pair) => pair.length === 2).map((pair) => pair.sort().reverse().join('-'));
    return [...new Set(tiles)].sort();
  }
}

/** Checks the page's worth table against the command's rows, to the tenth that it shows. */
export function expectWorths(shown, rows) {
  const tenth = (figure) => Number(figure.toLocaleString('en', { maximumFractionDigits: 1, useGrouping: false })) + 0;
  expect(shown).toEqual(
    rows.map((row) => {
      const of = (name, scale = 1) => ['', '_low', '_high'].map((end) => scale * row[name + end]);
      const wins = row.win_chance_low === 1 ? [100] : of('win_chance', 100);
      const points = row.loss_low === 0 && row.loss_high === 0 ? [] : of('loss');
      const behind = row.win_chance_loss === 0 ? points : of('win_chance_loss', 100);
      return { move: row.move, figures: [...wins, ...behind, ...of('margin')].map(tenth) };
    }),
  );
}
