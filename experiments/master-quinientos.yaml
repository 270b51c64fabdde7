# How much stronger than expert is master in Quinientos?
command: match
rules: { preset: quinientos }
entrants: [master, expert]
games: 600
seed: master-quinientos
