# Finds the lines of strategies/playbooks/quinientos.playbook.
command: tune
rules: { preset: quinientos }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 64
budget: 4M
