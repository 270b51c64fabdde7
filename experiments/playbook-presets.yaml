# How does the built-in playbook fare against heuristic, in each preset?
command: variants
entrants: [playbook, heuristic]
vary:
  preset:
    [
      quinientos,
      venezuelan,
      dominican,
      doscientos,
      puerto-rican,
      jamaican,
      cuban,
      fives,
      muggins,
      threes,
      fives-spinner,
      five-up,
      block,
      draw,
      fives-and-threes,
    ]
games: 20k
seed: presets
