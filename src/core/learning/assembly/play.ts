// Scores a choice's moves from lists of their features. ../network.ts is its host.
export { BIASES, FIRST, LAST, LISTS, SCORES, scoreMoves, SECOND } from './layers';
