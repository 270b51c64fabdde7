# Which weights should heuristic use in games with neither teams nor scoring ends?
# The best.json of this run is PLAIN in strategies/heuristic-weights.ts.
command: tune
rules: { preset: draw }
entrants:
  # Every weight is given, so that the run does not depend on the defaults that it produces.
  - &start
    label: start
    strategy: heuristic
    params:
      pips: 4
      suit: -12
      lastOfSuit: -10
      spend: -50
      double: 20
      doubleUnseen: 6
      doubleBlank: -75
      held: 20
      nextFits: -12
      urgentFits: -35
      dry: 10
      sole: 30
      unseenDouble: -15
      nextOpened: -10
      partnerOpened: 15
      previousOpened: -5
      square: 35
      nextStuck: 40
      partnerStuck: -50
      capicu: 35
      points: 0
      replies: 0
# A strong opponent as well as a simple one, so that the weights do not merely exploit one habit.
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
  ]
budget: 600k
seed: plain
