# The same as bonuses.yaml, in games of the same length.
command: variants
rules: { preset: quinientos }
# Both teams fit their weights afresh under each variant.
entrants:
  - { label: playbook, strategy: ../strategies/playbooks/quinientos.playbook }
  - { label: maxims, strategy: ../strategies/examples/maxims.playbook }
vary: { round-bonuses: [none], capicu-bonus: [0, 200], double-blank-bonus: [0] }
each: true
adapt: 40k
equal-length: true
games: 40k
seed: bonuses
