# What does the capicú do to the better team's chances, in games of the same length?
command: variants
rules: { preset: quinientos }
# Both teams play for whatever bonuses there are, since their playouts are scored by each variant's rules.
entrants: ['monte-carlo:samples=64', 'monte-carlo:samples=16']
vary: { capicu-bonus: [0, 200] }
equal-length: true
games: 20k
seed: bonuses
