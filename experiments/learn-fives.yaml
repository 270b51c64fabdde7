# How well can a network learn two-player All Fives by self-play?
# The model.json of this run is the one that `learned` plays with in such games.
command: learn
rules: { preset: fives }
rounds: 3M
games: 40k
seed: shipped
