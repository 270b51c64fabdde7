# Finds the lines of strategies/playbooks/fives.playbook.
command: tune
rules: { preset: fives }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 40
budget: 3M
