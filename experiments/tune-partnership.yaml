# Which weights should heuristic use in partnership games?
# The best.json of this run is the start of tune-partnership-capicu.yaml.
command: tune
rules: { preset: quinientos }
entrants:
  # Every weight is given, so that the run does not depend on the defaults that it produces.
  - &start
    label: start
    strategy: heuristic
    params:
      pips: 6
      suit: -25
      lastOfSuit: -70
      spend: -100
      double: 65
      doubleUnseen: 40
      doubleBlank: -127
      held: 40
      nextFits: -35
      urgentFits: -64
      dry: -10
      sole: 127
      unseenDouble: -55
      nextOpened: -80
      partnerOpened: 60
      previousOpened: -30
      square: 80
      nextStuck: -20
      partnerStuck: -100
      capicu: 70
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
