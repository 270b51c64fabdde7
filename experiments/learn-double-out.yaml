# Does a short course under an invented bonus beat a longer one that never met it?
command: learn
rules: { preset: venezuelan, bonuses: ['double-out=50 on out if double'] }
rounds: 500k
against: [heuristic, learned]
games: 20k
seed: house
