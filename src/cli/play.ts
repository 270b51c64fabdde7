import { once } from 'node:events';
import open from 'open';
import { InputError } from '../core/text/errors.js';
import { readInteger } from '../core/text/values.js';
import { exportSite } from '../node/site/export.js';
import { serve, USUAL_PORT } from '../node/site/server.js';
import { checkRecords, describeSite, type Site } from '../node/site/site.js';
import { RUN_OPTIONS } from '../studies/shared/options.js';
import { readRules } from '../studies/shared/rules-option.js';
import type { Command } from './command.js';
import { refuseRepeats } from './study-command.js';
import { printMessage } from './terminal.js';

const OPTIONS = {
  preset: { ...RUN_OPTIONS.preset, help: 'The game that the page offers first: a preset, or a rules file' },
  rule: RUN_OPTIONS.rule,
  bonus: RUN_OPTIONS.bonus,
  port: { value: 'N', help: `Serve on this port; 0 is any free one (default: ${USUAL_PORT}, if it is free)` },
  open: { help: 'Open the page in a browser; --no-open only prints its address (default: on)' },
  export: { value: 'DIR', help: 'Write the page as static files for any web server, and serve nothing' },
};

async function serveUntilInterrupted(site: Site, port: number | undefined, opens: boolean): Promise<void> {
  const url = await serve(site, port);
  const interrupted = once(process, 'SIGINT');
  console.log(url.href);
  if (port === undefined && Number(url.port) !== USUAL_PORT) {
    printMessage(`Port ${USUAL_PORT} is in use. A game that the browser saved there will not show at this address.`);
  }
  printMessage('The table is ready. Press Ctrl-C to stop.');
  if (opens) open(url.href).catch(() => printMessage('No browser would start. Open that address in one.'));
  await interrupted;
}

export const playCommand: Command = {
  usage: 'play [records]',
  summary: 'Play, watch games and ask for advice at a table in the browser',
  options: OPTIONS,
  examples: [
    ['capicu play', 'Play against the built-in strategies'],
    ['capicu play results/first/games.jsonl', "Watch and review a run's games"],
    ['capicu play --export site', 'Write the table as static files'],
  ],
  async run([records], options) {
    refuseRepeats(OPTIONS, options);
    const { preset, rule, bonus, export: folder } = options;
    if (folder !== undefined && (options.port !== undefined || options.open)) {
      const other = options.open ? '--open' : '--port';
      throw new InputError(`--export writes files and serves nothing. Leave out ${other}, or --export.`);
    }
    const port = options.port === undefined ? undefined : readInteger(options.port, '--port', 0, 65_535);
    const rules = (preset ?? rule ?? bonus) === undefined ? undefined : readRules({ preset, rule, bonus });
    if (records !== undefined) await checkRecords(records);
    const site = describeSite([], records, rules);
    if (typeof folder !== 'string') return serveUntilInterrupted(site, port, options.open !== false);
    exportSite(site, folder);
    printMessage(`Wrote the table to ${folder}. Put that folder on a web server: a browser will not run it from disk.`);
  },
};
