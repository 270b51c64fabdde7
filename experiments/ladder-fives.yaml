# How do the built-in strategies rank in two-player All Fives?
command: tournament
rules: { preset: fives }
entrants: [master, expert, learned, playbook, monte-carlo, heuristic, greedy, pip-dump, random]
# For each of the 36 pairings. master takes most of the time.
games: 1000
seed: ladder
