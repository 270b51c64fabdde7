# Finds the lines of strategies/playbooks/spinner.playbook.
command: tune
rules: { preset: fives-spinner }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 32
budget: 1M
