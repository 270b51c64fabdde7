import { expect, test } from 'vitest';
import { durationText, progressDisplay, rateText } from '../../dist/src/output/progress.js';
import { printable, renderTable } from '../../dist/src/output/table.js';

function watch(screen, terminalType = 'xterm') {
  const written = [];
  return { written, display: progressDisplay({ ...screen, write: (text) => written.push(text) }, terminalType) };
}

test('a terminal gets a bar with the rate and the time left, which is then cleared', () => {
  const { written, display } = watch({ isTTY: true, columns: 80 });
  display.update({ games: 0, totalGames: 1e6, seconds: 5 });
  display.update({ games: 250_000, totalGames: 1e6, seconds: 30 });
  display.update({ games: 250_100, totalGames: 1e6, seconds: 30.01 });
  display.clear();
  expect(written).toEqual([
    `\r\u001b[K${'░'.repeat(20)} 0%  0/1,000,000`,
    `\r\u001b[K${'█'.repeat(5)}${'░'.repeat(15)} 25%  250,000/1,000,000  10,000 games/s  1 min 15 s left`,
    '\r\u001b[K',
  ]);
});

test.each([20, 60, 70, 200])('the bar does not wrap in %i columns', (columns) => {
  const { written, display } = watch({ isTTY: true, columns });
  display.update({ games: 0, totalGames: 1e9, seconds: 0 });
  display.update({ games: 123_456_789, totalGames: 1e9, seconds: 1000 });
  expect(written[1].slice('\r\u001b[K'.length).length).toBeLessThan(columns);
});

test.each([
  [{}, 'xterm'],
  [{ isTTY: true }, 'dumb'],
])('anything else gets a few plain lines', (screen, terminalType) => {
  const { written, display } = watch(screen, terminalType);
  for (let games = 0; games <= 1000; games++) display.update({ games, totalGames: 1000, seconds: games / 10 });
  display.clear();
  expect(written).toHaveLength(6);
  expect(written[0]).toBe('2%  20/1,000  10 games/s  1 min 38 s left\n');
});

test('the time left is only a bound where the run may stop early', () => {
  const { written, display } = watch({}, 'xterm');
  for (const games of [0, 20]) display.update({ games, totalGames: 1000, stopsEarly: true, seconds: games / 10 });
  expect(written).toEqual(['2%  20/1,000  10 games/s  at most 1 min 38 s left\n']);
});

test('times and rates read well at every size', () => {
  expect([0.24, 59.7, 3599.9, 7260].map(durationText)).toEqual(['0.2 s', '1 min 0 s', '1 h 0 min', '2 h 1 min']);
  expect([rateText(0, 0), rateText(1, 30)]).toEqual(['0 games/s', '0.033 games/s']);
});

test('text aligns left and figures right, by their width on screen', () => {
  const rows = [
    ['名人', '1,000', '9.0% to 11.0%'],
    ['capicu\u0301', '-2', '-'],
  ];
  expect(renderTable(['entrant', 'wins', 'interval'], rows).split('\n')).toEqual([
    'entrant   wins       interval',
    '名人     1,000  9.0% to 11.0%',
    'capicu\u0301      -2              -',
  ]);
});

test('a table may have no rows', () => {
  expect(renderTable(['a', 'b'], [])).toBe('a  b');
});

test('a cell cannot move the cursor, break its line or reverse its neighbours', () => {
  expect(renderTable(['label'], [['a\u001b[2J\nb\u202e']])).toBe('label\na\\u001b[2J\\u000ab\\u202e');
  expect(printable('capicú 🁣 \u009b')).toBe('capicú 🁣 \\u009b');
});
