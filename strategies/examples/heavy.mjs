// The twin of heavy.py: it plays the same games, move for move.
export default {
  name: 'heavy',
  description: 'Plays for pips and points',
  params: { greed: { default: 1, min: 0, max: 10, description: 'What a point scored is worth, in pips shed' } },
  create: ({ greed }) => ({
    choose(view, random) {
      const randomSeed = random.int(0x8000_0000); // as a program is sent it
      const moves = Array.from({ length: view.moveCount }, (_, index) => view.move(index));
      const worths = moves.map((move) => view.pips(move) + greed * view.points(move));
      const best = moves.filter((_, index) => worths[index] === Math.max(...worths));
      return best[randomSeed % best.length];
    },
  }),
};
