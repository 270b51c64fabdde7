# Finds the lines of strategies/playbooks/partnership.playbook.
command: tune
rules: { preset: venezuelan }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 48
budget: 2.5M
