# What is it worth to open, in Quinientos?
command: match
rules: { preset: quinientos }
# One entrant plays itself, so only the places differ. The answer is in seats.csv.
entrants: [heuristic]
games: 200k
seed: opener
