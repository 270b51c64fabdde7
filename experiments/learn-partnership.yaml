# How well can a network learn partnership play without bonuses by self-play?
# The model.json of this run is strategies/models/partnership.json, which `learned` plays with.
command: learn
rules: { preset: venezuelan }
rounds: 1M
games: 20k
seed: shipped
