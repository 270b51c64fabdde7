# Finds the lines of strategies/playbooks/dominican.playbook.
command: tune
rules: { preset: dominican }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 40
budget: 2M
