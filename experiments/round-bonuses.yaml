# What do the round bonuses do to the better team's chances, and to the game's length?
command: variants
rules: { preset: quinientos }
# Both teams play for whatever bonuses there are, since their playouts are scored by each variant's rules.
entrants: ['monte-carlo:samples=64', 'monte-carlo:samples=16']
vary: { round-bonuses: [none] }
games: 20k
seed: bonuses
