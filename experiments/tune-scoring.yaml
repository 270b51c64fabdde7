# Which weights should heuristic use in games where the ends score?
# It shows no gain, so its best.json keeps the start. Its candidate is SCORING in strategies/heuristic-weights.ts.
command: tune
rules: { preset: fives }
entrants:
  # Every weight is given, so that the run does not depend on the defaults that it produces.
  - &start
    label: start
    strategy: heuristic
    params:
      pips: 2
      suit: -12
      lastOfSuit: 0
      spend: -60
      double: 5
      doubleUnseen: 4
      doubleBlank: -75
      held: 20
      nextFits: -12
      urgentFits: -35
      dry: 10
      sole: 20
      unseenDouble: -15
      nextOpened: -5
      partnerOpened: 15
      previousOpened: -5
      square: 35
      nextStuck: 50
      partnerStuck: -50
      capicu: 35
      points: 15
      replies: -6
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
    points,
    replies,
  ]
budget: 3M
seed: scoring
