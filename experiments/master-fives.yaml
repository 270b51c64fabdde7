# How much stronger than expert is master in All Fives?
command: match
rules: { preset: fives }
entrants: [master, expert]
games: 4000
seed: master-fives
