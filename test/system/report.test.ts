/* global document, getComputedStyle, NodeFilter */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { match, tournament, tune, variants } from '../../dist/src/index.js';
import { reportPage } from '../../dist/src/output/report/page.js';
import { launchChromium } from '../support/browser.js';
import { scratch } from '../support/cli.js';

const HOSTILE = [
  '<script>document.title = "run"</script>',
  '</text></svg><img src=x onerror=alert(1)>',
  `__proto__`,
  `"'&amp; \${1} datum.x \\ 多米诺`,
];

const [PHONE, TABLET, DESKTOP] = [390, 970, 1100];

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Runs in the page: each chart's texts, and those of them that overlap another or leave the chart. */
function inspectCharts() {
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1;
  const stacked = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const drawings = [...document.querySelectorAll('figure svg')].filter((svg) => svg.checkVisibility());
  return drawings.map((svg) => {
    const frame = svg.getBoundingClientRect();
    const scale = svg.getScreenCTM().a;
    const shown = [...svg.querySelectorAll('text')].filter((text) => text.getAttribute('opacity') !== '0');
    const lines = shown.flatMap((text) => (text.children.length > 0 ? [...text.children] : [text]));
    const written = lines.filter((line) => line.textContent);
    const boxes = written.map((line) => line.getBoundingClientRect());
    const isMisplaced = (box) =>
      box.left < frame.left - 1 ||
      box.right > frame.right + 1 ||
      box.bottom > frame.bottom + 1 ||
      boxes.some((other) => other !== box && overlap(box, other) && stacked(box, other));
    return {
      title: svg.querySelector(':scope > g > g > g > g > .role-title .role-title-text')?.textContent,
      axes: svg.querySelectorAll('.role-axis-title').length,
      smallest: Math.min(...shown.map((text) => parseFloat(getComputedStyle(text).fontSize) * scale)),
      texts: shown.map((text) => text.textContent),
      misplaced: written.filter((_, index) => isMisplaced(boxes[index])).map((text) => text.textContent),
    };
  });
}

/** Runs in the page: the words and numbers outside the charts that are split over two lines, though one could hold them. */
function brokenWords() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [range, broken] = [document.createRange(), []];
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement.closest('svg')) continue;
    for (const { 0: word, index } of node.data.matchAll(/(?:[\w.%=+-]|,(?=\d))+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (word.length < 30 && range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}

/** Checks that the page is legible at `width`, with its details open, and gives its charts. */
async function read(page, width) {
  await page.setViewportSize({ width, height: 800 });
  await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
  if (process.env.SCREENSHOTS) {
    const name = expect.getState().currentTestName.replace(/\W+/g, '-');
    const clip = { x: 0, y: 0, width, height: 6000 };
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`), fullPage: true, clip });
  }
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  expect.soft(await page.evaluate(brokenWords)).toEqual([]);
  const charts = await page.evaluate(inspectCharts);
  expect(charts).toHaveLength(await page.locator('figure').count());
  for (const { axes, misplaced, smallest, title } of charts) {
    expect(axes).toBeGreaterThanOrEqual(width === PHONE ? 1 : 2);
    expect.soft(misplaced, `${title} at ${width}`).toEqual([]);
    expect.soft(smallest, `${title} at ${width}`).toBeGreaterThanOrEqual(11);
  }
  return charts;
}

/** Opens a report on a phone, a tablet and a desktop, checking all that holds for every page. */
async function visit(file) {
  const page = await browser.newPage({ offline: true });
  onTestFinished(() => page.close());
  const events = [];
  page.on('request', (request) => events.push(request.url()));
  for (const name of ['console', 'pageerror', 'dialog']) page.on(name, () => events.push(name));
  const url = pathToFileURL(file).href;
  await page.goto(url);
  expect(events).toEqual([url]);
  expect(await page.locator('script, img, a, iframe').count()).toBe(0);

  const phoneCharts = await read(page, PHONE);
  await read(page, TABLET);
  const charts = await read(page, DESKTOP);
  const estimates = ({ texts }) => texts.filter((text) => /^\S+ \(\S+ to \S+\)$/.test(text));
  expect(phoneCharts.map(estimates)).toEqual(charts.map(estimates));
  return { page, charts, phoneCharts, titles: charts.map(({ title }) => title) };
}

/** Runs a study and visits its report. */
async function open(study, options) {
  const out = scratch();
  const result = await study({ ...options, out });
  const seen = await visit(join(out, 'report.html'));
  expect(await seen.page.locator('body > :first-child').textContent()).toBe(result.verdict.split('\n')[0]);
  expect(await seen.page.locator('body > :last-child').textContent()).toBe(result.command);
  return { result, ...seen };
}

const percent = (rate) => `${(100 * rate).toFixed(1)}%`;

test('a match shows win rates with intervals, scores and points by source', async () => {
  const { result, charts, titles } = await open(match, { entrants: ['pip-dump', 'random'], games: 2000 });
  expect(titles).toEqual(['Win rates', 'Final scores', 'Points by source', 'Win rates by place in turn order']);
  const [{ win_rate, win_rate_low, win_rate_high }] = result.summary;
  expect(charts[0].texts).toContain(`${percent(win_rate)} (${percent(win_rate_low)} to ${percent(win_rate_high)})`);
  expect(charts[2].texts).toEqual(expect.arrayContaining(['round bonus', 'capicú', 'double blank']));
});

test('a match of eight, and one of a single game, stay readable', async () => {
  const rules = { preset: 'fives', players: 8, 'max-pip': 12 };
  const { charts } = await open(match, { entrants: Array(8).fill('greedy'), rules, games: 80 });
  expect(charts[0].texts).toContain('greedy#8');
  await open(match, { entrants: ['random'], games: 1 });
});

test('the chances by score are a heat map for each entrant, with a cell for each row', async () => {
  const { page, result, titles } = await open(match, { entrants: ['pip-dump', 'random'], games: 2000, chances: true });
  for (const label of ['pip-dump', 'random']) {
    const figure = page.locator('figure').nth(titles.indexOf(`Chance of winning by score: ${label}`));
    expect(await figure.getAttribute('aria-label')).toBe(`Chance of winning by score: ${label}`);
    const rows = result.chances.filter(({ entrant }) => entrant === label);
    for (const drawing of await figure.locator('svg').all()) {
      expect(await drawing.locator('.mark-rect.role-mark path').count()).toBe(rows.length);
    }
  }
});

test('a sequential test shows its path between the bounds', async () => {
  const { page, titles } = await open(match, { entrants: ['pip-dump', 'random'], sprt: '0,10' });
  expect(titles[0]).toBe('The sequential test');
  const chart = page.locator('svg').first();
  const [upper, lower] = await Promise.all([0, 1].map((n) => chart.locator('.role-mark line').nth(n).boundingBox()));
  const path = await chart.locator('.mark-line path').boundingBox();
  expect(Math.abs(path.y - upper.y)).toBeLessThan(15);
  expect(path.y + path.height).toBeLessThan(lower.y);
});

test.each([2, 6, 20])('a tournament of %i shows ratings and a grid', async (size) => {
  const entrants = Array.from({ length: size }, (_, index) => `heuristic:pips=${index},double=45,doubleUnseen=63`);
  const { page, titles } = await open(tournament, { entrants, games: 20 });
  expect(titles).toEqual(['Ratings', 'Head to head']);
  for (const drawing of await page.locator('figure').last().locator('svg').all()) {
    expect(await drawing.locator('.mark-rect path').count()).toBe(size * (size - 1));
  }
});

test('variants show each change with its interval', async () => {
  const vary = { 'round-bonuses': ['none', '100/50'], 'capicu-bonus': [0, 200], 'double-blank-ends': ['any', 'one'] };
  const { page, charts } = await open(variants, {
    entrants: ['pip-dump', 'random'],
    vary,
    games: 400,
    equalLength: true,
  });
  expect(charts[0].texts.filter((text) => /^\S+ \(\S+ to \S+\)$/.test(text))).toHaveLength(16);
  // On a desktop all three tables keep their columns.
  expect(await page.locator('thead:visible').count()).toBe(3);
});

test('a range alone is drawn as one curve', async () => {
  const options = { entrants: ['pip-dump', 'random'], vary: 'capicu-bonus=0..200:50', games: 200 };
  const { page, charts, phoneCharts } = await open(variants, options);
  for (const [{ texts }] of [charts, phoneCharts]) expect(texts).toEqual(expect.arrayContaining(['0', '100', '200']));
  for (const drawing of await page.locator('svg').all()) {
    expect(await drawing.locator('.mark-line path').count()).toBe(1);
    expect(await drawing.locator('.mark-symbol.role-mark path').count()).toBe(5);
  }
});

test('a range is drawn as a curve, with a line for each value of another switch', async () => {
  const vary = ['capicu-bonus=0..200:50', 'capicu-ends=any,different'];
  const { charts, titles } = await open(variants, { entrants: ['pip-dump', 'random'], vary, games: 200 });
  expect(titles).toEqual(["pip-dump's win rate, by capicu-bonus", "The game's length, by capicu-bonus"]);
  expect(charts[0].texts).toEqual(expect.arrayContaining(['0', '150', 'capicu-ends=any', 'capicu-ends=different']));
});

test('tuning shows its progress and the weights', async () => {
  const { result, charts, titles } = await open(tune, { entrants: 'heuristic', against: 'greedy', budget: 4000 });
  expect(titles).toContain("The search's progress");
  expect(charts[0].texts).toContain(`${result.start.pips} → ${result.params.pips}`);
});

test("users' text stays text", async () => {
  const labels = [...HOSTILE, 'WIDE'.repeat(50)];
  const entrants = labels.map((label) => ({ label, strategy: 'random' }));
  const options = { games: 20, seed: HOSTILE[1] };
  const bare = (text) => text.replace(/\s/g, '');
  for (const [study, rules] of [[tournament], [match, { preset: 'fives', players: 5 }]]) {
    const { page, charts, phoneCharts } = await open(study, { entrants, rules, ...options });
    expect(await page.locator('td').allTextContents()).toEqual(expect.arrayContaining(labels));
    for (const [{ texts }] of [charts, phoneCharts]) {
      expect(texts.map(bare)).toEqual(expect.arrayContaining(HOSTILE.map(bare)));
    }
    expect(await page.title()).toContain(HOSTILE[1]);
  }
  await open(variants, { entrants: entrants.slice(0, 2), vary: 'target=50', ...options });
});

test.each([
  ['short', Array.from({ length: 40 }, (_, index) => `bonus-${index}`)],
  ['awkward', [...HOSTILE, 'going-out-on-a-double after both opponents have passed twice', 'play']],
])('each source of points has its own colour, and its name in the legend: %s names', async (_, names) => {
  const parts = names.map((name, index) => ({ name, values: [10 + index, 50 - index] }));
  const chart = { kind: 'stacks', title: 'Points', note: 'Means.', axis: 'Points', labels: ['a', 'b'], parts };
  const table = { header: ['entrant', ...names], rows: [['a', ...names.map(() => '10.0 (9.0 to 11.0)')]] };
  const text = { heading: 'Sources', verdict: 'Even.', command: 'capicu', version: '1' };
  const file = join(scratch(), 'report.html');
  writeFileSync(file, await reportPage({ ...text, charts: [chart], tables: [table] }));
  const { page } = await visit(file);
  const bare = (name) => name.replace(/\s/g, '');
  for (const drawing of await page.locator('svg').all()) {
    const fills = (paths) =>
      drawing.locator(paths).evaluateAll((all) => all.map((path) => getComputedStyle(path).fill));
    const swatches = await fills('.role-legend-symbol path');
    expect(new Set(swatches).size).toBe(names.length);
    expect(await fills('.mark-rect path')).toEqual(swatches.flatMap((fill) => [fill, fill]));
    expect((await drawing.locator('.role-legend-label text').allTextContents()).map(bare)).toEqual(names.map(bare));
  }
});
