# What would a bonus for going out on a double do to Quinientos, and how much does its size matter?
command: variants
rules: { preset: quinientos, bonuses: ['double-out=0 on out if double'] }
entrants: [heuristic, greedy]
vary: { double-out: '0..200:50' }
games: 40k
seed: invented
