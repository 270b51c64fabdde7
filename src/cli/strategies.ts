import { BUILT_INS } from '../entrants/built-ins.js';
import type { Bundles, Player } from '../entrants/entrant.js';
import { playerText, wrapped } from '../entrants/grammar.js';
import { loadDefinition } from '../entrants/load.js';
import { allowedValues, type Choice, type Declared } from '../entrants/params.js';
import { resolveEntrants } from '../entrants/resolve.js';
import { spellSource } from '../entrants/spell.js';
import { printable, renderTable } from '../output/table.js';
import { readRules } from '../studies/rules-option.js';
import type { Command } from './command.js';
import { printMessage } from './terminal.js';

interface Listing {
  readonly name: string;
  readonly description: string;
  /** `value` is what the entrant plays with, under the given rules. */
  readonly params: Record<string, Declared & { readonly value: Choice }>;
}

function valueOf(value: Player['params'][string]): Choice {
  if (typeof value !== 'object') return value;
  const settings = Object.entries(value.params).map(([key, inner]) => ({
    key,
    value: wrapped(String(valueOf(inner))),
    path: [],
  }));
  return playerText({ name: spellSource(value, '.'), settings });
}

async function listingOf(player: Player, bundles: Bundles): Promise<Listing> {
  const { name, description, params } = await loadDefinition(player, bundles);
  const valued = Object.entries(params).map(([key, param]) => [key, { ...param, value: valueOf(player.params[key]) }]);
  return { name, description, params: Object.fromEntries(valued) as Listing['params'] };
}

function listingText({ name, description, params }: Listing): string {
  const heading = printable(description ? `${name}: ${description}` : name);
  const rows = Object.entries(params).map(([key, param]) => [
    key,
    String(param.value),
    allowedValues(param),
    param.description,
  ]);
  if (rows.length === 0) return heading;
  const table = renderTable(['parameter', 'value', 'takes', 'meaning'], rows);
  return `${heading}\n${table.replace(/^/gm, '  ')}`;
}

export const strategiesCommand: Command = {
  usage: 'strategies [entrant]',
  summary: 'List the built-in strategies, or show the parameters of any one',
  options: {
    preset: { value: 'NAME|FILE', help: 'The game, for defaults that depend on it (default: quinientos)' },
    rule: { value: 'KEY=VALUE', help: 'Change one switch; repeatable' },
    json: { help: 'Print JSON' },
  },
  examples: [
    ['capicu strategies', 'Every built-in strategy, with its parameters'],
    ['capicu strategies ./my-bot.ts', 'Check that a file loads, and show its parameters'],
  ],
  async run(words, { preset, rule, json }) {
    const inputs = words.length > 0 ? words : BUILT_INS.map(({ name }) => name);
    const rules = readRules({ preset, rule });
    const { entrants, bundles, warnings } = await resolveEntrants(inputs, { rules, baseDir: process.cwd() });
    for (const warning of warnings) printMessage(`Warning: ${warning}`);
    const players = entrants.flatMap((entrant) => entrant.players);
    const listings = await Promise.all(players.map((player) => listingOf(player, bundles)));
    console.log(json ? JSON.stringify(listings, null, 2) : listings.map(listingText).join('\n\n'));
  },
};
