// The kernel plays double-six games with two ends, 16 at a time. ../kernel.ts is its host.
export { BONUS_SOURCES, PROGRAM } from './bonuses';
export { CHANCES, countWays, PLAN } from './sample-table';
export { BONEYARDS, deal as dealWorlds, WORLDS } from './sampler';
export { INPUT } from './lanes';
export { beginGames, firstSheet, LINE_UPS, playRound, sheetBytes } from './match';
export { playWorlds, RESULTS } from './playouts';
