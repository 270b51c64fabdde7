// The weights of `heuristic` for each kind of game.
import type { Rules } from '../src/core/strategy/index.js';

export const paysOnLay = (rules: Rules): boolean => rules.bonuses.some((line) => / on lay\b/.test(line));

/** Whether bonuses on lay are the game's scoring, rather than something added to the pips. */
export const scoresByLaying = (rules: Rules): boolean => rules.award === 'none' && paysOnLay(rules);

/** From experiments/tune-partnership-capicu.yaml. */
export const PARTNERSHIP = {
  pips: 17,
  suit: -2,
  lastOfSuit: -68,
  spend: -125,
  double: 45,
  doubleUnseen: 63,
  doubleBlank: -123,
  held: 62,
  nextFits: -53,
  urgentFits: -60,
  dry: 100,
  sole: 124,
  unseenDouble: -50,
  nextOpened: -127,
  partnerOpened: 87,
  previousOpened: -73,
  square: 74,
  nextStuck: -39,
  partnerStuck: -103,
  capicu: 57,
  points: 0,
  replies: 0,
};

/** From experiments/tune-scoring.yaml. */
export const SCORING = {
  pips: 15,
  suit: -22,
  lastOfSuit: 18,
  spend: -122,
  double: -10,
  doubleUnseen: 42,
  doubleBlank: -75,
  held: 64,
  nextFits: -58,
  urgentFits: -64,
  dry: 111,
  sole: 63,
  unseenDouble: -124,
  nextOpened: -81,
  partnerOpened: 15,
  previousOpened: -5,
  square: 51,
  nextStuck: 80,
  partnerStuck: -50,
  capicu: 35,
  points: 81,
  replies: -31,
};

/** From experiments/tune-plain.yaml. */
export const PLAIN = {
  pips: 17,
  suit: -34,
  lastOfSuit: -13,
  spend: -124,
  double: 7,
  doubleUnseen: 18,
  doubleBlank: -75,
  held: 42,
  nextFits: -64,
  urgentFits: -48,
  dry: 87,
  sole: 71,
  unseenDouble: -82,
  nextOpened: -101,
  partnerOpened: 15,
  previousOpened: -5,
  square: 80,
  nextStuck: 101,
  partnerStuck: -50,
  capicu: 35,
  points: 0,
  replies: 0,
};

/** From experiments/tune-laying.yaml. */
export const LAYING = {
  pips: -2,
  suit: -16,
  lastOfSuit: 3,
  spend: -34,
  double: -22,
  doubleUnseen: 16,
  doubleBlank: 0,
  held: 48,
  nextFits: -13,
  urgentFits: 9,
  dry: -2,
  sole: 40,
  unseenDouble: -7,
  nextOpened: -58,
  partnerOpened: 5,
  previousOpened: 0,
  square: -49,
  nextStuck: 40,
  partnerStuck: -15,
  capicu: 0,
  points: 127,
  replies: -22,
};
