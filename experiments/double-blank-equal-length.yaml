# What does the double blank, or its one-side variation, do to the better team's chances, in games of the same length?
command: variants
rules: { preset: quinientos }
# Both teams play for whatever bonuses there are, since their playouts are scored by each variant's rules.
entrants: ['monte-carlo:samples=64', 'monte-carlo:samples=16']
# Without the bonus the second switch has nothing to do, so the first variant is simply "no double blank".
vary: { double-blank-bonus: [0, 100], double-blank-ends: [one] }
equal-length: true
games: 20k
seed: bonuses
