# What does the number of players do to the better player's chances in All Fives, and to the game's length?
command: variants
rules: { preset: fives }
# greedy takes every seat but one, so an even share falls from a half to a third and a quarter.
entrants: [heuristic, greedy]
vary: { players: [3, 4] }
games: 120k
seed: fives
