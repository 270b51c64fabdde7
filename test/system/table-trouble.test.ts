import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { scratch } from '../support/cli.js';
import { serve, visit } from '../support/page.js';

/** Makes two choices, and then does `deed`. */
const botThat = (deed) => `let turns = 0;
  export default { create: () => ({ choose(view) { if (++turns > 2) { ${deed} } return view.move(0); } }) };`;
const MARKUP = '<img src=x onerror=alert(1)>';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function facing(bot, seed = '7') {
  const server = await serve(['--with', './bot.js'], scratch({ 'bot.js': bot }));
  const visitor = await visit(browser, server.url);
  await visitor.deal({ preset: 'fives', seed, target: 40 });
  return { server, visitor };
}

/** Lays the person's next tiles. An alert is no sign to stop at, since a slow machine's bot is "still thinking" too. */
async function lay(visitor, tiles) {
  for (let laid = 0; laid < tiles; laid++) await visitor.layTile();
}

async function expectGameToGoOn(visitor) {
  const { turns } = (await visitor.save()).record.rounds[0];
  expect(turns.length).toBeGreaterThan(2);
  await visitor.choose('Give the seat to', 'greedy');
  await visitor.playOn();
  const { rounds, seats } = await visitor.expectReplay();
  expect(rounds[0].turns.slice(0, turns.length)).toEqual(turns);
  expect(seats).toEqual(['You', './bot.js, then greedy']);
}

test('a bad rule or bonus is named, and nothing is dealt until it is mended', async () => {
  const visitor = await visit(browser, (await serve()).url);
  const deal = visitor.role('button', 'Deal');
  await visitor.page.getByText('Switches').click();
  await visitor.type('hand-size', '20');
  await visitor.sees('alert', /28/);
  expect(await deal.isDisabled()).toBe(true);
  await visitor.type('hand-size', '5');
  await visitor.type(/^Bonuses/, 'big=50 on out if dubble');
  await visitor.sees('alert', /dubble.*double/s);
  expect(await deal.isDisabled()).toBe(true);

  await visitor.type(/^Bonuses/, 'big=50 on out if double\n');
  await visitor.button('Deal');
  expect((await visitor.save()).record.rules).toMatchObject({ 'hand-size': 5, bonuses: ['big=50 on out if double'] });
});

test('learned is refused a seat where no model suits', async () => {
  const visitor = await visit(browser, (await serve()).url);
  await visitor.page.getByText('Switches').click();
  await visitor.type('hand-size', '5');
  await visitor.choose(/^Seat 1/, 'learned');
  await visitor.button('Deal');
  await visitor.sees('alert', /learned cannot play.*capicu learn --preset quinientos --rule hand-size=5/);
});

test('a warning that no model suits goes with its game', async () => {
  const visitor = await visit(browser, (await serve(['--preset', 'fives', '--rule', 'max-pip=9'])).url);
  await visitor.deal({ seed: '7', seats: { 1: 'master' } });
  await visitor.playOn({ tiles: 2 });
  await visitor.sees('note', /No shipped model suits these rules, so master plays without/);
  await visitor.link('Play');
  await visitor.deal({ seed: '7', seats: { 1: 'greedy' } });
  await visitor.playOn({ tiles: 2 });
  expect(await visitor.role('note').count()).toBe(0);
});

test.each([
  ['throws', "throw new Error('No idea');", /bot\.js, in seat 1, could not move.*No idea \(.*bot\.js:2\)/],
  ['returns an illegal move', 'return 12345;', /bot\.js, in seat 1, could not move.*12345/],
])('a bot that %s is named, and another finishes its game', async (_, deed, message) => {
  const { visitor } = await facing(botThat(deed));
  await lay(visitor, 3);
  await visitor.sees('alert', message);
  await expectGameToGoOn(visitor);
});

test('while a bot thinks for ever the page answers, and the bot can be stopped', async () => {
  const { visitor } = await facing(botThat('for (;;);'));
  await lay(visitor, 3);
  await visitor.sees('alert', './bot.js is still thinking.');
  expect((await visitor.save()).record.winner).toBeNull();
  await visitor.button('Stop it');
  await visitor.sees('alert', './bot.js, in seat 1, was stopped.');
  await expectGameToGoOn(visitor);
});

test('a guest that is missing after a restart is named, and its game goes on', async () => {
  const { server, visitor } = await facing(botThat(''));
  await visitor.playOn({ tiles: 2 });
  await server.stop();
  await serve(['--port', new URL(server.url).port]);
  await visitor.page.reload();
  await lay(visitor, 1);
  await visitor.sees('alert', /bot\.js, in seat 1.*not at this table.*--with/);
  await expectGameToGoOn(visitor);
});

test("markup in a seed, a label, a bot's error or a file's name stays text", async () => {
  const { visitor } = await facing(botThat(`throw new Error('${MARKUP}');`), MARKUP);
  async function expectText(role) {
    await visitor.sees(role, MARKUP);
    expect(await visitor.page.locator('img[src=x]').count()).toBe(0);
  }
  await lay(visitor, 4);
  await expectText('alert');
  const { record } = await visitor.save();
  expect(record.seed).toBe(MARKUP);
  await visitor.link('Play');
  await expectText('listitem');

  await visitor.link('Watch');
  await visitor.pickFile(`${MARKUP}.jsonl`, 'no game');
  await expectText('alert');
  const lines = [0, 1].map((game) => JSON.stringify({ ...record, game, seats: [MARKUP, `"'>${MARKUP}`] }));
  await visitor.pickFile(`${MARKUP}.jsonl`, lines.join('\n'));
  await expectText('heading');
  await expectText('listitem');
  await visitor.link(/^Game 1/);
  await expectText('term');
  await visitor.button('Next turn');
  await expectText('status');
});
