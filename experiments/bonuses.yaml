# What does each bonus do to the better team's chances, and to good play, once both teams have adapted to it?
command: variants
rules: { preset: quinientos }
# Both teams fit their weights afresh under each variant.
entrants:
  - { label: playbook, strategy: ../strategies/playbooks/quinientos.playbook }
  - { label: maxims, strategy: ../strategies/examples/maxims.playbook }
vary: { round-bonuses: [none], capicu-bonus: [0, 200], double-blank-bonus: [0] }
each: true
adapt: 40k
games: 40k
seed: bonuses
