# Which weights should heuristic use in partnership games?
# The best.json of this run is PARTNERSHIP in strategies/heuristic-weights.ts.
command: tune
rules: { preset: quinientos }
entrants:
  # Every weight is given, so that the run does not depend on the defaults that it produces.
  - &start
    label: start
    strategy: heuristic
    params:
      pips: 0
      suit: -16
      lastOfSuit: -20
      spend: -30
      double: 25
      doubleUnseen: 10
      doubleBlank: -75
      held: 12
      nextFits: -6
      urgentFits: -50
      dry: -40
      sole: 85
      unseenDouble: -20
      nextOpened: -20
      partnerOpened: 15
      previousOpened: -5
      square: 45
      nextStuck: 0
      partnerStuck: -50
      capicu: 35
      points: 0
      replies: 0
# A strong opponent as well as a simple one, so that the weights do not merely exploit one habit.
against: [pip-dump, *start]
# The other features never arise in this game, and keep their starting weights.
params:
  [
    pips,
    suit,
    lastOfSuit,
    spend,
    double,
    doubleUnseen,
    doubleBlank,
    held,
    nextFits,
    urgentFits,
    dry,
    sole,
    unseenDouble,
    nextOpened,
    partnerOpened,
    previousOpened,
    square,
    nextStuck,
    partnerStuck,
    capicu,
  ]
budget: 2M
seed: partnership
