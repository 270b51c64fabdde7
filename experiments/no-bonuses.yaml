# What do the bonuses do, alone and together, between bots that ignore them?
command: variants
rules: { preset: quinientos }
entrants: [pip-dump, random]
vary: { round-bonuses: [100/75/50/25, none], capicu-bonus: [100, 0], double-blank-bonus: [100, 0] }
games: 100k
seed: bonuses
