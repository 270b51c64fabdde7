# How much does skill decide each game? The same two bots play every preset.
command: variants
entrants: [heuristic, random]
vary:
  preset:
    [
      quinientos,
      puerto-rican,
      doscientos,
      dominican,
      venezuelan,
      cuban,
      jamaican,
      fives,
      muggins,
      fives-spinner,
      five-up,
      threes,
      draw,
      block,
      fives-and-threes,
    ]
games: 4000
seed: skill
