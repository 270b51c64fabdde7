# What is it worth to open, in two-player All Fives?
command: match
rules: { preset: fives }
# One entrant plays itself, so only the places differ. The answer is in seats.csv.
entrants: [heuristic]
games: 200k
seed: opener
