# Where do master and learned stand among the strongest built-ins in Quinientos?
command: tournament
rules: { preset: quinientos }
entrants: [master, expert, learned, heuristic]
# For each of the 6 pairings. master takes most of the time.
games: 300
seed: ladder
