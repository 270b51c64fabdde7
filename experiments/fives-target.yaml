# What does the target do to the better player's chances in All Fives, and to the game's length?
command: variants
rules: { preset: fives }
entrants: [heuristic, greedy]
vary: { target: [50, 150, 250, 500] }
games: 120k
seed: fives
