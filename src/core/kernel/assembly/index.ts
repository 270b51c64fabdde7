// The kernel plays double-six games, 16 at a time. ../kernel.ts is its host.
export { TILES_LAID } from './branches';
export { PAIRS, passOnPairs } from './pairs';
export { CHANCES, countWays, PLAN } from './sample-table';
export { BONEYARDS, deal as dealWorlds, WORLDS } from './sampler';
export { INPUT } from './lanes';
export { beginGames, firstSheet, LINE_UPS, playRound, sheetBytes } from './match';
export { NETWORKS, STUCK_CLASSES } from './network';
export { WEIGHTS } from './players';
export { playWorlds, RESULTS } from './playouts';
export { readWorlds } from './readings';
