# Which weights should heuristic use where bonuses on lay are the scoring, and pips are worth nothing?
# The best.json of this run is LAYING in strategies/heuristic-weights.ts.
command: tune
rules: { preset: fives-and-threes }
entrants:
  # Every weight is given, so that the run does not depend on the defaults that it produces.
  - &start
    label: start
    strategy: heuristic
    params:
      pips: 0
      suit: -4
      lastOfSuit: 0
      spend: -20
      double: 0
      doubleUnseen: 5
      doubleBlank: 0
      held: 15
      nextFits: -5
      urgentFits: -10
      dry: 20
      sole: 30
      unseenDouble: -10
      nextOpened: -10
      partnerOpened: 5
      previousOpened: 0
      square: 10
      nextStuck: 30
      partnerStuck: -15
      capicu: 0
      points: 81
      replies: -20
against: [greedy, *start]
# The other features never arise in this game, and keep their starting weights.
params:
  [
    pips,
    suit,
    lastOfSuit,
    spend,
    double,
    doubleUnseen,
    held,
    nextFits,
    urgentFits,
    dry,
    sole,
    unseenDouble,
    nextOpened,
    square,
    nextStuck,
    points,
    replies,
  ]
budget: 400k
seed: laying
