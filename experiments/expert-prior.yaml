# On a small budget, does expert gain by giving heuristic's favourite moves a head start?
command: match
rules: { preset: quinientos }
entrants: ['expert:budget=250', 'expert:budget=250,prior=0']
sprt: [0, 20]
seed: expert-prior
