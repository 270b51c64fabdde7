# How well can a network learn Quinientos by self-play?
# The model.json of this run is the one that `learned` plays with in such games.
command: learn
rules: { preset: quinientos }
rounds: 4M
games: 20k
seed: shipped
