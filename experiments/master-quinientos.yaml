# How much stronger than expert is master in Quinientos?
command: match
rules: { preset: quinientos }
entrants: [master, expert]
games: 200
seed: master-quinientos
