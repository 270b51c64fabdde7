# What do a seat's plays say about its hand in partnership games?
# Given this run's games.jsonl, scripts/fit-clues.js prints PARTNERSHIP_CLUES of strategies/expert-weights.ts.
command: match
rules: { preset: quinientos }
# Two styles of strong play. Inference is off, so that the games do not depend on the weights that they produce.
entrants: ['expert:budget=1000,inference=0', heuristic]
games: 700
record: all
seed: clues
