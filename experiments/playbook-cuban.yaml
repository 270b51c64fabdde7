# Finds the lines of strategies/playbooks/cuban.playbook.
command: tune
rules: { preset: cuban }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 24
budget: 400k
