# What do the bonuses do, alone and together, between bots that ignore them, in games of the same length?
command: variants
rules: { preset: quinientos }
entrants: [pip-dump, random]
vary: { round-bonuses: [100/75/50/25, none], capicu-bonus: [100, 0], double-blank-bonus: [100, 0] }
equal-length: true
games: 100k
seed: bonuses
