// heuristic's weights in a user's file, which the kernel plays as it does the built-in.
import { defineStrategy, weighingBot } from 'capicu';
import { PARTNERSHIP } from '../strategies/heuristic-weights.js';

export default defineStrategy({ create: () => weighingBot(PARTNERSHIP) });
