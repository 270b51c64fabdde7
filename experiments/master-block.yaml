# With all 28 tiles in two hands nothing is hidden. How often does master's exact play beat expert?
command: match
rules: { preset: block, hand-size: 14 }
entrants: [master, expert]
games: 100
seed: master-block
