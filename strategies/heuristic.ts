import { defineStrategy, weighingBot } from '../src/core/strategy/index.js';
import { LAYING, PARTNERSHIP, paysOnLay, PLAIN, scoresByLaying, SCORING } from './heuristic-weights.js';

/** The larger a feature can be, the narrower its weight's range, so that one step of a search suits them all. */
const PIPS = 32;
const TILES = 64;
const FLAG = 127;

const weight = (name: keyof typeof PARTNERSHIP, limit: number, description: string) =>
  ({ type: 'integer', default: PARTNERSHIP[name], min: -limit, max: limit, description }) as const;

export default defineStrategy({
  name: 'heuristic',
  description: 'Plays the best weighted sum of named features',
  params: {
    pips: weight('pips', PIPS, 'Each pip on the tile'),
    suit: weight('suit', TILES, 'Each tile kept that shares a number with it'),
    lastOfSuit: weight('lastOfSuit', FLAG, 'Each number that the hand runs out of'),
    spend: weight('spend', FLAG, 'Covering a number that no unseen tile carries'),
    double: weight('double', FLAG, 'Laying a double'),
    doubleUnseen: weight('doubleUnseen', TILES, "Each unseen tile with that double's number"),
    doubleBlank: weight('doubleBlank', FLAG, 'Laying 0-0, where going out with it pays'),
    held: weight('held', TILES, 'Each tile kept that fits an open number'),
    nextFits: weight('nextFits', TILES, 'Each unseen tile that the next seat may lay'),
    urgentFits: weight('urgentFits', TILES, 'The same again, when that seat has one tile'),
    dry: weight('dry', FLAG, 'Each open number that no unseen tile carries'),
    sole: weight('sole', FLAG, 'Each open number that only this seat can play'),
    unseenDouble: weight('unseenDouble', FLAG, 'Each open number whose double is unseen'),
    nextOpened: weight('nextOpened', FLAG, 'Each open number that the next seat has opened'),
    partnerOpened: weight('partnerOpened', FLAG, 'Each open number that the partner has opened'),
    previousOpened: weight('previousOpened', FLAG, 'Each open number that the previous seat has opened'),
    square: weight('square', FLAG, 'Leaving one number on every end'),
    nextStuck: weight('nextStuck', FLAG, 'Leaving ends that the next seat cannot play'),
    partnerStuck: weight('partnerStuck', FLAG, 'Leaving ends that the partner cannot play'),
    capicu: weight('capicu', FLAG, 'Keeping a last tile that makes a capicú, where that pays'),
    points: weight('points', FLAG, 'Each point that the count scores'),
    replies: weight('replies', PIPS, 'Each point of every scoring reply that the next seat may hold'),
  },
  defaults(rules) {
    if (rules['score-multiple'] > 0) return SCORING;
    if (scoresByLaying(rules)) return LAYING;
    const usual = rules.teams ? PARTNERSHIP : PLAIN;
    if (!paysOnLay(rules)) return usual;
    return rules.teams ? { ...usual, points: SCORING.points, replies: SCORING.replies } : SCORING;
  },
  create: (weights) => weighingBot(weights),
});
