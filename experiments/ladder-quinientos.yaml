# How do the built-in strategies rank in Quinientos?
command: tournament
rules: { preset: quinientos }
entrants: [master, expert, learned, playbook, monte-carlo, heuristic, greedy, pip-dump, random]
# For each of the 36 pairings. master takes most of the time.
games: 200
seed: ladder
