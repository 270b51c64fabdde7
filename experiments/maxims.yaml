# Which traditional maxims hold in Quinientos, when all are fitted together?
command: tune
rules: { preset: quinientos }
entrants: [../strategies/examples/maxims.playbook]
against: self
budget: 400k
