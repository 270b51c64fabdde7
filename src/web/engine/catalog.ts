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
  readonly presets: typeof presets;
  readonly switches: typeof switches;
  readonly entrants: readonly (Entrant & { readonly description?: string })[];
  readonly guests: readonly Guest[];
  readonly rules: Manifest['rules'];
  readonly records: Manifest['records'];
}

const { random, pipDump, greedy, heuristic, learned, monteCarlo, expert, master } = bots;
const WEAKEST_FIRST = [random, pipDump, greedy, heuristic, learned, monteCarlo, expert, master];

export async function fetched(url: URL | string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`Cannot fetch ${url}${response ? ` (status ${response.status})` : ''}. Is the server still running?`);
}

/** All that can be chosen at this table. `base` is the page's address. */
export async function catalog(base: string): Promise<Catalog> {
  const { guests, rules, records } = (await (await fetched(new URL('table.json', base))).json()) as Manifest;
  const entrants = [
    ...guests.map(({ label, description }) => ({ label, description, isGuest: true })),
    ...WEAKEST_FIRST.map(({ name, description }) => ({ label: name!, description, isGuest: false })),
  ];
  return {
    ...{ presets, switches, entrants, guests, rules },
    records: records && { ...records, url: new URL(records.url, base).href },
  };
}

export function checkRules(given: object): Rules {
  return readRules(given);
}
