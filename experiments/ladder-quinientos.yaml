# How do the built-in strategies without a model rank in Quinientos?
command: tournament
rules: { preset: quinientos }
entrants: [expert, monte-carlo, heuristic, greedy, pip-dump, random]
# For each of the 15 pairings. expert takes nearly all the time.
games: 1000
seed: ladder
