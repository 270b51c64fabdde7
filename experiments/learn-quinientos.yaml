# How well can a network learn Quinientos by self-play?
# The model.json of this run is strategies/models/quinientos.json, which `learned` plays with.
command: learn
rules: { preset: quinientos }
rounds: 4M
games: 20k
seed: shipped
