import * as bots from 'capicu/bots';
import { presets, readRules, switches, type Rules } from 'capicu/game';
import type { Guest, Manifest } from '../manifest.js';

/** A bot that can take a seat: a built-in by its name, or a guest by its label. */
export interface Entrant {
  readonly label: string;
  readonly isGuest: boolean;
  /** The text of a playbook from the lab, which plays whatever the label. */
  readonly playbook?: string;
}

export interface Catalog {
  readonly presets: readonly ((typeof presets)[number] & { readonly rules: Rules })[];
  readonly switches: typeof switches;
  readonly entrants: readonly (Entrant & { readonly description?: string })[];
  readonly guests: readonly Guest[];
  readonly rules: Manifest['rules'];
  readonly records: Manifest['records'];
  readonly busyPort: Manifest['busyPort'];
}

const { random, pipDump, greedy, heuristic, playbook, learned, monteCarlo, expert, master } = bots;
const WEAKEST_FIRST = [random, pipDump, greedy, heuristic, playbook, learned, monteCarlo, expert, master];

/** Past the cache, since these files keep their names from one export to the next. */
export async function fetched(url: URL | string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-store' }).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`Cannot fetch ${url}${response ? ` (status ${response.status})` : ''}. Is the server still running?`);
}

/** All that can be chosen at this table. `base` is the page's address. */
export async function catalog(base: string): Promise<Catalog> {
  const { guests, rules, records, busyPort } = (await (await fetched(new URL('table.json', base))).json()) as Manifest;
  const entrants = [
    ...guests.map(({ label, description }) => ({ label, description, isGuest: true })),
    ...WEAKEST_FIRST.map(({ name, description }) => ({ label: name!, description, isGuest: false })),
  ];
  return {
    ...{ switches, entrants, guests, rules, busyPort },
    presets: presets.map((preset) => ({ ...preset, rules: readRules(preset.name) })),
    records: records && { ...records, url: new URL(records.url, base).href },
  };
}
