# What do a seat's plays say about its hand in scoring games?
# Given this run's games.jsonl, scripts/fit-clues.js prints SCORING_CLUES of strategies/expert-weights.ts.
command: match
rules: { preset: fives }
# Two styles of strong play. Inference is off, so that the games do not depend on the weights that they produce.
entrants: ['expert:budget=200,inference=0', heuristic]
games: 5000
record: all
seed: clues
