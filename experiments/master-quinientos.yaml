# How much stronger than expert is master in Quinientos?
command: match
rules: { preset: quinientos }
entrants: [master, expert]
games: 1200
seed: master-quinientos
