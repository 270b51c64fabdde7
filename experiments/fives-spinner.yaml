# What does a spinner do to the better player's chances in All Fives, and to the game's length?
command: variants
rules: { preset: fives }
entrants: [heuristic, greedy]
vary: { spinner: [first, all] }
games: 120k
seed: fives
