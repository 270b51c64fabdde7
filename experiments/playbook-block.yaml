# Finds the lines of strategies/playbooks/block.playbook.
command: tune
rules: { preset: block }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 24
budget: 2M
