// What the benchmark's sections share: the native baseline, and timed runs of the built package.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { match } from '../dist/src/index.js';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const COMMAND = here('../dist/src/cli/main.js');
const REPEATS = 3;

const scratch = mkdtempSync(join(tmpdir(), 'capicu-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
let folders = 0;
export const newFolder = () => join(scratch, `run-${folders++}`);

export const BASELINE = join(scratch, 'quinientos');
try {
  execFileSync(process.env.CC ?? 'cc', ['-O3', '-march=native', here('baseline/quinientos.c'), '-o', BASELINE]);
} catch {
  console.error('The benchmark could not build its baseline. Install a C compiler as cc, or name one in CC.');
  process.exit(1);
}

/** The baseline's own report, in CPU time. */
export function baseline(...args) {
  return JSON.parse(execFileSync(BASELINE, args.map(String), { encoding: 'utf8' }));
}

/** Runs Node to its end, and gives what the process used. */
export function usageOf(...words) {
  const atExit = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';
  const began = performance.now();
  const output = execFileSync(process.execPath, ['--import', atExit, ...words], { encoding: 'utf8', stdio: 'pipe' });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output.trim().split('\n').at(-1));
  return {
    seconds: (performance.now() - began) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMB: (maxRSS * 1024) / 1e6,
  };
}

const manifestOf = (out) => JSON.parse(readFileSync(join(out, 'run.json'), 'utf8'));

/** Strategy files play in processes of their own, whose time Node leaves out of their parent's. */
function childCpuSeconds(out) {
  return manifestOf(out).timings.childCpuSeconds;
}

/** The real command on one thread, from Node's start to the report. */
export function timedCommand(entrants, games, preset = 'quinientos') {
  const out = newFolder();
  const options = ['--preset', preset, '--games', String(games), '--workers', '1', '--out', out];
  const usage = usageOf(COMMAND, 'match', ...entrants, ...options);
  usage.cpuSeconds += childCpuSeconds(out);
  const [first] = parse(readFileSync(join(out, 'summary.csv')), { columns: true, cast: true });
  const gamesPerSecond = games / usage.cpuSeconds;
  return { ...usage, gamesPerSecond, roundsPerSecond: (gamesPerSecond * first.rounds) / first.games };
}

/** The README's command as it is typed, on every core, by this build's `command` or another's. */
export function timedFirstMatch(command = COMMAND) {
  return usageOf(command, 'match', 'pip-dump', 'random', '--out', newFolder());
}

/** A whole match, on one thread unless told otherwise. Its CPU time takes in every thread, start-up and compiling. */
export async function timedMatch(options, play = match) {
  const [cpuBefore, began] = [process.cpuUsage(), performance.now()];
  const result = await play({ workers: 1, out: newFolder(), ...options });
  const { user, system } = process.cpuUsage(cpuBefore);
  const cpuSeconds = (user + system) / 1e6 + childCpuSeconds(result.out);
  const [first] = result.summary;
  return {
    gamesPerSecond: result.games / cpuSeconds,
    roundsPerSecond: (result.games * first.rounds) / first.games / cpuSeconds,
    seconds: (performance.now() - began) / 1000,
    winRate: first.win_rate,
    summary: result.summary,
    engine: manifestOf(result.out).engine,
  };
}

/** The rate of a match once it is under way: what a long one plays beyond a short one, for the CPU that it takes beyond it. */
export async function steady({ games, ...options }, play = match) {
  const share = 0.15;
  const [short, long] = [
    await timedMatch({ ...options, games: games * share, report: false }, play),
    await timedMatch({ ...options, games, report: false }, play),
  ];
  const gamesPerSecond = (1 - share) / (1 / long.gamesPerSecond - share / short.gamesPerSecond);
  return {
    gamesPerSecond,
    roundsPerSecond: (gamesPerSecond * long.roundsPerSecond) / long.gamesPerSecond,
    summary: long.summary,
  };
}

/** Takes several figures by turns, so that they meet the same noise, and gives each one's median and range. */
export async function repeated(measure) {
  const runs = [];
  for (let run = 0; run < REPEATS; run++) runs.push(await measure());
  const spread = (name) => {
    const sorted = runs.map((run) => run[name]).sort((a, b) => a - b);
    return { median: sorted[REPEATS >> 1], least: sorted[0], most: sorted.at(-1) };
  };
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, spread(name)]));
}

export function report(what, { median, least, most }, goal = '') {
  const text = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  const range = least === undefined ? '' : `(${text(least)} to ${text(most)})`;
  console.log(`  ${what.padEnd(58)}${text(median).padStart(10)}  ${range.padEnd(26)}${goal}`.trimEnd());
}
