"""A bot for any of the three games. Try it: tictactoe league 'Me=python3 starter.py' easy"""

import json
import random
import sys
from typing import Any


def choose_move(turn: dict[str, Any]) -> list[int]:
    """Fill this in: return one [row, column] out of turn["legal"]."""
    legal: list[list[int]] = turn["legal"]
    return random.choice(legal)


for line in sys.stdin:
    turn = json.loads(line)
    random.seed(turn["seed"] + len(turn["moves"]))  # So that a game can be run again.
    row, col = choose_move(turn)
    # Debugging belongs on standard error: print(turn["board"], file=sys.stderr)
    print(row, col, flush=True)  # Without flush, the move would never be sent.
