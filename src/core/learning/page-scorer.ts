// What a page's bundle has in place of lane-scorer.ts, by package.json's `browser`: the same scores from less code.
export { kernelScorer as laneScorer } from './network.js';
