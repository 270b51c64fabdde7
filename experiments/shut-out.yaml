# What would a bonus for making both opponents pass do to Quinientos, and how much does its size matter?
command: variants
rules: { preset: quinientos, bonuses: ['shut-out=0 on pass if side_passes == 2'] }
entrants: [heuristic, greedy]
vary: { shut-out: '0..100:25' }
games: 20k
seed: invented
