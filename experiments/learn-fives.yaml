# How well can a network learn two-player All Fives by self-play?
# The model.json of this run is strategies/models/fives.json, which `learned` plays with.
command: learn
rules: { preset: fives }
rounds: 3M
games: 40k
seed: shipped
