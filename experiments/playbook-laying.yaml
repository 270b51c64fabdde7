# Finds the lines of strategies/playbooks/laying.playbook.
command: tune
rules: { preset: fives-and-threes }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 16
budget: 500k
