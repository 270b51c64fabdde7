# Between equal teams, how safe is a lead in Quinientos?
command: match
rules: { preset: quinientos }
entrants: [heuristic, heuristic]
chances: true
games: 50k
seed: chances
