# Finds the lines of strategies/playbooks/draw.playbook.
command: tune
rules: { preset: draw }
entrants: [../strategies/examples/empty.playbook]
against: self
discover: 24
budget: 800k
