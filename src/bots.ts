// capicu/bots: the built-in strategies. Each one's `create` takes only the parameters that are to differ.
import { ready } from './core/bots/bind.js';
import { readBuiltIn } from './core/bots/built-ins.js';
import type { Strategy } from './core/strategy/types.js';

export { loadModels } from './core/learning/shipped.js';

const builtIn = (name: string): Strategy => ready(readBuiltIn(name));

export const random = builtIn('random');
export const pipDump = builtIn('pip-dump');
export const greedy = builtIn('greedy');
export const heuristic = builtIn('heuristic');
export const monteCarlo = builtIn('monte-carlo');
export const expert = builtIn('expert');
export const learned = builtIn('learned');
export const master = builtIn('master');
