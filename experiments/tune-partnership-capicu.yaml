# What is a capicú worth to heuristic? The feature arises too seldom to be measured while twenty weights move at once.
# The best.json of this run is PARTNERSHIP in strategies/heuristic-weights.ts.
command: tune
rules: { preset: quinientos }
entrants:
  # The result of tune-partnership.yaml.
  - &start
    label: start
    strategy: heuristic
    params:
      pips: 17
      suit: -2
      lastOfSuit: -68
      spend: -125
      double: 45
      doubleUnseen: 63
      doubleBlank: -123
      held: 62
      nextFits: -53
      urgentFits: -60
      dry: 100
      sole: 124
      unseenDouble: -50
      nextOpened: -127
      partnerOpened: 87
      previousOpened: -73
      square: 74
      nextStuck: -39
      partnerStuck: -103
      capicu: -42
      points: 0
      replies: 0
against: [*start]
params: [capicu]
budget: 150k
seed: capicu
