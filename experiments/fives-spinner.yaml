# What does a spinner do to the better player's chances in All Fives, and to good play, once both have adapted to it?
command: variants
rules: { preset: fives }
entrants:
  - { label: playbook, strategy: ../strategies/playbooks/fives.playbook }
  - { label: maxims, strategy: ../strategies/examples/fives.playbook }
vary: { spinner: [first, all] }
adapt: 100k
games: 120k
seed: fives
