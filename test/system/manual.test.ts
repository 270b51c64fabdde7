import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, readCsv, ROOT, scratch } from '../support/cli.js';
import { blocksOf, PAGES } from '../support/manual.js';
import { freePort, launch, says, until } from '../support/queue.js';

const BLOCKS = PAGES.flatMap(blocksOf);

/** The examples run as printed, but for their long runs. */
const shortened = (text) => text.replace(/(--games|--budget|--rounds|games:) (\d+[kM]|\d{5,})/g, '$1 2000');

const FILES = Object.fromEntries(BLOCKS.filter(({ file }) => file).map(({ file, text }) => [file, shortened(text)]));

/** A reader's folder, with capicu installed and every file that the manual shows or takes as given. */
function readersShell(variables = {}) {
  const cwd = scratch({
    ...FILES,
    'new.ts': FILES['my-bot.ts'],
    'old.ts': FILES['my-bot.ts'].replace('0.9', '0.1'),
    'heavy.py': readFileSync(join(ROOT, 'strategies/examples/heavy.py')),
  });
  const bin = join(cwd, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(cwd, 'node_modules/capicu'));
  symlinkSync(COMMAND, join(bin, 'capicu'));
  const env = { ...process.env, ...variables, PATH: bin + delimiter + process.env.PATH };
  const begin = (line) => launch('sh', ['-c', `exec ${line}`], cwd, { env });
  const run = async (line) => {
    const { status, stdout, stderr } = await begin(line).done;
    expect(status, `${line}\n${stderr}`).toBe(0);
    return stdout;
  };
  return { cwd, begin, run };
}

/** The package's own tests run the npm commands. */
function commandsIn({ language, text }) {
  if (language !== 'sh') return [];
  return shortened(text.trim())
    .split('\n')
    .filter((line) => !line.startsWith('npm '));
}

const isServer = (line) => line.startsWith('capicu play') && !line.includes('--export');
const isScript = ({ language, file }) => language === 'js' && !file;
const needsQueue = ({ text }) => /CAPICU_QUEUE_PASSWORD|--queue/.test(text);
const examplesOf = (page) =>
  blocksOf(page).filter((block) => !needsQueue(block) && (isScript(block) || commandsIn(block).length > 0));

test.each(PAGES.filter((page) => examplesOf(page).length > 0))(
  'the commands and scripts of %s run, in order',
  async (page) => {
    const { cwd, begin, run } = readersShell();
    for (const block of examplesOf(page)) {
      for (const line of commandsIn(block)) {
        if (!isServer(line)) await run(line);
        else await says(begin(line.replace('capicu play', 'capicu play --no-open --port 0')), 'The table is ready');
      }
      if (!isScript(block)) continue;
      writeFileSync(join(cwd, 'example.mjs'), block.text);
      expect(await run('node example.mjs')).toMatch(/\d/);
    }
  },
);

test.each(Object.keys(FILES).filter((file) => /\.m?[jt]s$/.test(file)))('%s plays a match', async (file) => {
  const { cwd, run } = readersShell();
  await run(`capicu match ./${file} random --games 20 --no-report --out run`);
  expect(readCsv(cwd, 'run/summary.csv')[0]).toMatchObject({ entrant: `./${file}`, games: 20 });
});

test('the commands for more than one machine finish a run, with the password in none of them', async () => {
  const port = await freePort();
  const [ask, server, worker, study] = blocksOf('docs/commands.md')
    .filter(needsQueue)
    .map(({ text }) => shortened(text.trim()).replace('//hub', `//127.0.0.1:${port}`));
  const { begin, run } = readersShell({ CAPICU_QUEUE_PASSWORD: 'hunter2' });
  expect(await run(`bash -c '{ ${ask}; } <<< typed; printenv CAPICU_QUEUE_PASSWORD'`)).toBe('typed\n');
  const { output } = begin(server.replace(' <<', ` --bind 127.0.0.1 --port ${port} <<`));
  await until(() => output.stdout.includes('Ready to accept connections'));
  await says(begin(worker), 'Waiting for runs');
  expect(await run(study)).toContain('monte-carlo is ahead');
});

test("the README's output is what npm start prints", async () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const shown = blocksOf('README.md').find(({ language }) => language === 'text');
  expect(await readersShell().run(`capicu ${scripts.start.split('main.js ')[1]}`)).toBe(shown.text);
});

test('the record in the manual stands at 10 to 10', async () => {
  const { cwd, run } = readersShell();
  writeFileSync(join(cwd, 'game.json'), blocksOf('docs/results.md').find(({ language }) => language === 'json').text);
  expect(JSON.parse(await run('capicu replay game.json --json')).scores).toEqual([10, 10]);
});
