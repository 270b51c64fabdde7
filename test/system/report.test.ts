/* global document */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { match, tournament, tune, variants } from '../../dist/src/index.js';
import { launchChromium } from '../support/browser.js';
import { scratch } from '../support/cli.js';

const HOSTILE = [
  '<script>document.title = "run"</script>',
  '</text></svg><img src=x onerror=alert(1)>',
  `__proto__`,
  `"'&amp; \${1} datum.x \\ 多米诺`,
];

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Runs in the page: each chart's texts, and those of them that overlap another or leave the chart. */
function inspectCharts() {
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1;
  const stacked = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return [...document.querySelectorAll('figure svg')].map((svg) => {
    const frame = svg.getBoundingClientRect();
    const shown = [...svg.querySelectorAll('text')].filter((text) => text.getAttribute('opacity') !== '0');
    const boxes = shown.map((text) => text.getBoundingClientRect());
    const isMisplaced = (box) =>
      box.left < frame.left - 1 ||
      box.right > frame.right + 1 ||
      box.bottom > frame.bottom + 1 ||
      boxes.some((other) => other !== box && overlap(box, other) && stacked(box, other));
    return {
      title: svg.querySelector(':scope > g > g > g > g > .role-title .role-title-text')?.textContent,
      axes: svg.querySelectorAll('.role-axis-title').length,
      texts: shown.map((text) => text.textContent),
      misplaced: shown.filter((_, index) => isMisplaced(boxes[index])).map((text) => text.textContent),
    };
  });
}

/** Runs a study and opens its report, checking all that holds for every report. */
async function open(study, options) {
  const out = scratch();
  const result = await study({ ...options, out });
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, offline: true });
  onTestFinished(() => page.close());
  const events = [];
  page.on('request', (request) => events.push(request.url()));
  for (const name of ['console', 'pageerror', 'dialog']) page.on(name, () => events.push(name));
  const url = pathToFileURL(join(out, 'report.html')).href;
  await page.goto(url);
  if (process.env.SCREENSHOTS) {
    const name = expect.getState().currentTestName.replace(/\W+/g, '-');
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  }

  expect(events).toEqual([url]);
  expect(await page.locator('script, img, a, iframe').count()).toBe(0);
  expect(await page.locator('body > :first-child').textContent()).toBe(result.verdict.split('\n')[0]);
  expect(await page.locator('body > :last-child').textContent()).toBe(result.command);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(1100);
  const charts = await page.evaluate(inspectCharts);
  for (const { axes, misplaced } of charts) {
    expect(axes).toBeGreaterThanOrEqual(2);
    expect(misplaced).toEqual([]);
  }
  return { result, page, charts, titles: charts.map(({ title }) => title) };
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

test('a sequential test shows its path between the bounds', async () => {
  const { page, titles } = await open(match, { entrants: ['pip-dump', 'random'], sprt: '0,10' });
  expect(titles[0]).toBe('The sequential test');
  const chart = page.locator('figure').first();
  const [upper, lower] = await Promise.all([0, 1].map((n) => chart.locator('.role-mark line').nth(n).boundingBox()));
  const path = await chart.locator('.mark-line path').boundingBox();
  expect(Math.abs(path.y - upper.y)).toBeLessThan(15);
  expect(path.y + path.height).toBeLessThan(lower.y);
});

test.each([2, 20])('a tournament of %i shows ratings and a grid', async (size) => {
  const entrants = Array.from({ length: size }, (_, index) => `heuristic:pips=${index},double=45,doubleUnseen=63`);
  const { page, titles } = await open(tournament, { entrants, games: 20 });
  expect(titles).toEqual(['Ratings', 'Head to head']);
  expect(await page.locator('figure').last().locator('.mark-rect path').count()).toBe(size * (size - 1));
});

test('variants show each change with its interval', async () => {
  const vary = { 'round-bonuses': ['none', '100/50'], 'capicu-bonus': [0, 200], 'double-blank-ends': ['any', 'one'] };
  const { charts } = await open(variants, { entrants: ['pip-dump', 'random'], vary, games: 400, equalLength: true });
  expect(charts[0].texts.filter((text) => /^\S+ \(\S+ to \S+\)$/.test(text))).toHaveLength(16);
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
    const { page, charts } = await open(study, { entrants, rules, ...options });
    expect(await page.locator('td').allTextContents()).toEqual(expect.arrayContaining(labels));
    for (const label of HOSTILE) expect(charts[0].texts.map(bare)).toContain(bare(label));
    expect(await page.title()).toContain(HOSTILE[1]);
  }
  await open(variants, { entrants: entrants.slice(0, 2), vary: 'target=50', ...options });
});
