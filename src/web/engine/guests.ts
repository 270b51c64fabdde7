// Makes strategies of what `capicu play` was given with --with. They play as they would in a match.
import * as bots from 'capicu/bots';
import * as game from 'capicu/game';
import type { Game, Model, Strategy } from 'capicu/game';
import type { Guest, GuestModule, Plan, StrategyPlan } from '../manifest.js';

type Asked = Parameters<Game['ask']>[0];
type Given = Parameters<typeof game.withParams>[1][string];

const guests = new Map<string, Promise<Asked>>();
const placesByUrl = new Map<string, GuestModule['places']>();

/** The page's own objects, since the kernel knows its bots by identity. */
const host = (module: string): object => (module === 'capicu/bots' ? bots : game);

/** CommonJS that was compiled from a module keeps its default export one level down. */
function unwrapped(exported: unknown): Strategy {
  return ('create' in Object(exported) ? exported : Object(exported).default) as Strategy;
}

function mapValues<From, To>(record: Readonly<Record<string, From>>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

function declared({ name, file, playbook }: StrategyPlan, files: readonly Strategy[]): Strategy {
  if (playbook !== undefined) return game.readPlaybook(playbook);
  return file === undefined ? (Object.values(bots).find((bot) => bot.name === name) as Strategy) : files[file];
}

function build(plan: Plan, files: readonly Strategy[]): string | Strategy | Model {
  if (typeof plan === 'string') return plan;
  if ('model' in plan) return game.readModel(plan.model);
  const inner = (value: number | boolean | Plan): Given => (typeof value === 'object' ? build(value, files) : value);
  const named = mapValues(plan.named, (texts) => mapValues(texts, inner));
  return game.withParams(declared(plan, files), mapValues(plan.values, inner), { name: plan.name, files: named });
}

async function load(url: string): Promise<Asked> {
  const [module] = await Promise.all([import(/* @vite-ignore */ url) as Promise<GuestModule>, game.loadModels()]);
  placesByUrl.set(url, module.places);
  const files: Strategy[] = [];
  for (const run of module.files) files.push(unwrapped(await run(host)));
  return build(module.plan, files);
}

/** What was thrown, with the file and line of a guest's source where it passed through any. */
export function explainThrow(error: unknown): string {
  const { message, stack } = Object(error) as { message?: unknown; stack?: unknown };
  const text = typeof message === 'string' && message ? message : String(error);
  const place = [...String(stack).matchAll(/(https?:\/\/\S+):(\d+):\d+/g)]
    .map(([, url, line]) => placesByUrl.get(url)?.[Number(line)])
    .find(Boolean);
  return place ? `${text} (${place})` : text;
}

/** What to give `game.ask` for a guest, the same each time. `base` is the page's address. */
export function loadGuest(guest: Guest, base: string): Promise<Asked> {
  const { href } = new URL(guest.url, base);
  let loaded = guests.get(href);
  if (!loaded) {
    loaded = load(href).catch((error: unknown) => {
      guests.delete(href);
      throw new game.RunError(`${guest.label} failed as it loaded: ${explainThrow(error)}`);
    });
    guests.set(href, loaded);
  }
  return loaded;
}
