# How do the built-in strategies rank in two-player All Fives?
command: tournament
rules: { preset: fives }
entrants: [master, expert, learned, monte-carlo, heuristic, greedy, pip-dump, random]
# For each of the 28 pairings. master takes most of the time.
games: 400
seed: ladder
