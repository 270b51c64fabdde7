import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND, here, newFolder, repeated, report, usageOf } from './measure.js';

const GAMES = 500;

/** Runs heavy.py, and notes its choices and its CPU time. */
const TIMED = `import runpy, sys, time
def counted(lines):
    began = time.process_time()
    for count, line in enumerate(lines, 1):
        yield line
    print(count, time.process_time() - began, file=open('used', 'a'), flush=True)
sys.stdin = counted(sys.stdin)
runpy.run_path('heavy.py')
`;

/** All of capicu's threads, less a match too short to count, against all of the bot's processes. */
function measure() {
  const folder = newFolder();
  mkdirSync(folder);
  copyFileSync(here('../strategies/examples/heavy.py'), join(folder, 'heavy.py'));
  writeFileSync(join(folder, 'timed.py'), TIMED);
  const play = (games) => {
    writeFileSync(join(folder, 'used'), '');
    const options = ['--games', String(games), '--workers', '1', '--no-report', '--out', newFolder()];
    const { cpuSeconds } = usageOf(COMMAND, 'match', `exec:cd '${folder}' && python3 timed.py`, 'random', ...options);
    const rows = readFileSync(join(folder, 'used'), 'utf8').trim().split('\n');
    const total = (column) => rows.reduce((sum, row) => sum + Number(row.split(' ')[column]), 0);
    return { own: cpuSeconds, choices: total(0), bot: total(1) };
  };
  const [short, long] = [play(2), play(GAMES)];
  const each = (name) => (1e6 * (long[name] - short[name])) / (long.choices - short.choices);
  return { own: each('own'), bot: each('bot'), ratio: each('own') / each('bot') };
}

export async function programs() {
  const figures = await repeated(measure);
  report("capicu's CPU for each choice of a program, µs", figures.own);
  report("heavy.py's, µs", figures.bot);
  report("  capicu's against heavy.py's", figures.ratio);
}
