// Gives heavy.py a parameter, so that it can be set and tuned.
export default {
  name: 'heavy-python',
  description: 'Plays for pips and points, in Python',
  params: { greed: { default: 1, min: 0, max: 10, description: 'What a point scored is worth, in pips shed' } },
  exec: 'python3 heavy.py',
};
