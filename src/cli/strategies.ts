import { BUILT_INS } from '../core/bots/built-ins.js';
import type { Bundles, Player } from '../core/chunks/entrant.js';
import { playerText, wrapped, type Setting } from '../core/bots/grammar.js';
import { leavingModelsOpen } from '../core/bots/models.js';
import { PLAYBOOK } from '../core/bots/shipped-playbooks.js';
import { loadDefinition } from '../node/entrants/load.js';
import { allowedValues, type Choice, type Declared } from '../core/bots/params.js';
import { resolveEntrants } from '../node/entrants/resolve.js';
import { auditionsWithin } from '../node/threads/auditions.js';
import { settleParams } from '../core/bots/settle.js';
import { spellSource } from '../node/entrants/spell.js';
import { printable, renderTable } from '../output/table.js';
import type { Rules } from '../core/rules/rules.js';
import { RUN_OPTIONS } from '../studies/input/options.js';
import { readRules } from '../studies/input/rules-option.js';
import { InputError } from '../core/text/errors.js';
import { factsListing, factsText, playbookListing, playbookText, type PlaybookListing } from './playbook-listing.js';
import type { Command } from './command.js';
import { printMessage } from './terminal.js';

interface Listing extends Partial<PlaybookListing> {
  readonly name: string;
  readonly description: string;
  /** `value` is what the entrant plays with, under the given rules. */
  readonly params: Record<string, Declared & { readonly value: Choice }>;
}

/** A strategy is shown with only those of its own parameters that are not at their defaults. */
async function valueOf(value: Player['params'][string], rules: Rules, bundles: Bundles): Promise<Choice> {
  if (typeof value !== 'object') return value;
  if ('model' in value.source) return spellSource(value, '.');
  const settings: Setting[] = [];
  for (const usual of settleParams(await loadDefinition(value, bundles), [], rules)) {
    const inner = await valueOf(value.params[usual.name], rules, bundles);
    if (inner !== usual.value) settings.push({ key: usual.name, value: wrapped(String(inner)), path: [] });
  }
  return playerText({ name: spellSource(value, '.'), settings });
}

async function listingOf(player: Player, rules: Rules, bundles: Bundles): Promise<Listing> {
  const { name, description, params } = await loadDefinition(player, bundles);
  const valued = Object.entries(params).map(async ([key, param]) => [
    key,
    { ...param, value: await valueOf(player.params[key], rules, bundles) },
  ]);
  return {
    name,
    description,
    params: Object.fromEntries(await Promise.all(valued)) as Listing['params'],
    ...(await playbookListing(player, rules, bundles, (base) => valueOf(base, rules, bundles))),
  };
}

function listingText({ name, description, params, ...playbook }: Listing, rules: Rules): string {
  const heading = printable(description ? `${name}: ${description}` : name);
  if (playbook.lines) return `${heading}\n${playbookText(playbook as PlaybookListing, rules)}`;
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
    bonus: RUN_OPTIONS.bonus,
    facts: { help: 'List the facts that playbooks and bonuses may name' },
    json: { help: 'Print JSON' },
  },
  examples: [
    ['capicu strategies', 'Every built-in strategy, with its parameters'],
    ['capicu strategies ./club.playbook', 'Check a playbook, list its lines, and see whether the kernel plays it'],
    ['capicu strategies --facts', 'What the lines of a playbook may name'],
    ['capicu strategies ./my-bot.ts', 'Check that a file loads, and show its parameters'],
  ],
  async run(words, { preset, rule, bonus, facts, json }) {
    if (facts && words.length > 0)
      throw new InputError('--facts lists the facts alone. Leave out the entrant, or --facts.');
    if (facts) return console.log(json ? JSON.stringify(factsListing(), null, 2) : factsText());
    const inputs = words.length > 0 ? words : BUILT_INS.map(({ name }) => name);
    const rules = readRules({ preset, rule, bonus });
    const { entrants, bundles, warnings } = await resolveEntrants(inputs, {
      rules: words.length > 0 ? rules : leavingModelsOpen(rules),
      baseDir: process.cwd(),
      auditions: auditionsWithin(),
    });
    for (const warning of warnings) printMessage(`Warning: ${warning}`);
    // The list of them all would be lost among the shipped playbook's lines.
    const isBrief = (label: string): boolean => words.length === 0 && label === PLAYBOOK;
    const players = entrants.flatMap(({ label, players }) =>
      isBrief(label) ? [{ source: { builtIn: label }, params: {} }] : players,
    );
    const listings = await Promise.all(players.map((player) => listingOf(player, rules, bundles)));
    console.log(
      json ? JSON.stringify(listings, null, 2) : listings.map((listing) => listingText(listing, rules)).join('\n\n'),
    );
  },
};
