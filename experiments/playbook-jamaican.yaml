# Finds the lines of strategies/playbooks/jamaican.playbook.
command: tune
rules: { preset: jamaican }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 24
budget: 1M
