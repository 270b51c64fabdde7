# What does the capicú do once the better team has learned to play for it, or to ignore it?
command: variants
rules: { preset: quinientos }
entrants: [learned, heuristic]
vary: { capicu-bonus: [0, 200] }
adapt: 200k
games: 10k
seed: bonuses
