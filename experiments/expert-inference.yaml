# Does expert gain by inferring hidden tiles from the others' plays?
command: match
rules: { preset: quinientos }
# A quarter of the usual budget keeps the test short.
entrants: ['expert:budget=1000', 'expert:budget=1000,inference=0']
sprt: [0, 20]
seed: expert-inference
