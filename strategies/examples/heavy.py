"""A bot as a program: capicu match "exec:python3 heavy.py" random"""

import json
import sys


def pips(move):
    tile = move["turn"].split("@")[0]
    return sum(int(half) for half in tile.split("-"))


def choose(position):
    greed = position["params"].get("greed", 1)
    moves = position["moves"]
    worths = [pips(move) + greed * move["points"] for move in moves]
    best = [move for move, worth in zip(moves, worths) if worth == max(worths)]
    # All chance comes from randomSeed, so the same seed plays the same games.
    return best[position["randomSeed"] % len(best)]


for line in sys.stdin:
    print(choose(json.loads(line))["turn"], flush=True)
