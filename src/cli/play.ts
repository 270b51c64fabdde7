import { once } from 'node:events';
import { existsSync } from 'node:fs';
import open from 'open';
import { BUILT_INS } from '../core/bots/built-ins.js';
import { InputError, shown } from '../core/text/errors.js';
import { findName } from '../core/text/names.js';
import { readInteger } from '../core/text/values.js';
import { exportSite } from '../node/site/export.js';
import { readGuests } from '../node/site/guests.js';
import { serve, USUAL_PORT } from '../node/site/server.js';
import { checkRecords, describeSite, type Site } from '../node/site/site.js';
import { RUN_OPTIONS } from '../studies/input/options.js';
import { readRules } from '../studies/input/rules-option.js';
import type { Command } from './command.js';
import { refuseRepeats } from './study-command.js';
import { printMessage } from './terminal.js';

const OPTIONS = {
  with: {
    value: 'ENTRANT…',
    help: 'Playbooks, strategy files, models or built-ins with settings, to seat in the page; repeatable',
    repeatable: true,
  },
  preset: { ...RUN_OPTIONS.preset, help: 'The game that the page offers first: a preset, or a rules file' },
  rule: RUN_OPTIONS.rule,
  bonus: RUN_OPTIONS.bonus,
  port: { value: 'N', help: `Serve on this port; 0 is any free one (default: ${USUAL_PORT}, if it is free)` },
  open: { help: 'Open the page in a browser; --no-open only prints its address (default: on)' },
  export: { value: 'DIR', help: 'Write the page as static files for any web server, and serve nothing' },
};

function looksLikeStrategy(word: string): boolean {
  const isBuiltIn = BUILT_INS.some(({ name }) => findName(word.split(':')[0], [name]));
  return /\.([cm]?[jt]s|playbook)(:|$)|\b(best|model)\.json$/i.test(word) || (isBuiltIn && !existsSync(word));
}

/** The records may follow the entrants of --with, where only their ending tells them apart. */
function sortWords(words: string[], afterWith: string[]): { records?: string; entrants: string[] } {
  const isRecords = (word: string): boolean => /\.jsonl$/i.test(word);
  const files = [...words, ...afterWith.filter(isRecords)];
  const strategy = words.find(looksLikeStrategy);
  if (strategy) throw new InputError(`${shown(strategy)} is a strategy, not game records. Put --with before it.`);
  if (files.length > 1) throw new InputError(`play takes one file of records, not ${files.join(' and ')}. Keep one.`);
  return { records: files[0], entrants: afterWith.filter((word) => !isRecords(word)) };
}

async function openBrowser({ href }: URL): Promise<void> {
  const status = await open(href)
    .then((opener) => once(opener, 'exit'))
    .then(
      ([status]) => status as number | null,
      () => 1,
    );
  if (status) printMessage(`No browser would start. Open ${href} in one.`);
}

async function serveUntilInterrupted(
  describe: (busyPort?: number) => Site,
  port: number | undefined,
  opens: boolean,
): Promise<void> {
  const url = await serve(describe, port);
  const interrupted = once(process, 'SIGINT');
  console.log(url.href);
  if (port === undefined && Number(url.port) !== USUAL_PORT) {
    printMessage(`Port ${USUAL_PORT} is in use. A game that the browser saved there will not show at this address.`);
  }
  printMessage('The table is ready. Press Ctrl-C to stop.');
  if (opens) void openBrowser(url);
  await interrupted;
}

export const playCommand: Command = {
  usage: 'play [records]',
  summary: 'Play, watch games and ask for advice at a table in the browser',
  options: OPTIONS,
  examples: [
    ['capicu play', 'Play against the built-in strategies'],
    ['capicu play results/first/games.jsonl', "Watch and review a run's games"],
    ['capicu play --with ./my-bot.ts --preset fives', 'Play All Fives against a strategy of your own'],
    ['capicu play --export site', 'Write the table as static files'],
  ],
  async run(words, options) {
    refuseRepeats(OPTIONS, options);
    const { records, entrants } = sortWords(words, [options.with ?? []].flat().map(String));
    const { preset, rule, bonus, export: folder } = options;
    if (folder !== undefined && (options.port !== undefined || options.open)) {
      const other = options.open ? '--open' : '--port';
      throw new InputError(`--export writes files and serves nothing. Leave out ${other}, or --export.`);
    }
    const port = options.port === undefined ? undefined : readInteger(options.port, '--port', 0, 65_535);
    const rules = (preset ?? rule ?? bonus) === undefined ? undefined : readRules({ preset, rule, bonus });
    if (records !== undefined) await checkRecords(records);
    const { guests, warnings } = await readGuests(entrants, rules);
    for (const warning of warnings) printMessage(`Warning: ${warning}`);
    const describe = (busyPort?: number): Site => describeSite(guests, records, rules, busyPort);
    if (typeof folder !== 'string') return serveUntilInterrupted(describe, port, options.open !== false);
    exportSite(describe(), folder);
    printMessage(`Wrote the table to ${folder}. Put that folder on a web server: a browser will not run it from disk.`);
  },
};
