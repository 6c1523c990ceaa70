"""A bot that looks ahead in any of the three games. Try it:

tictactoe league --variant ultimate 'Me=python3 lookahead.py' easy
"""

import json
import random
import sys
from typing import Any

Turn = dict[str, Any]

DEPTH = {"classic": 7, "vanishing": 5, "ultimate": 3}  # Moves, counting both sides'.
WIN = 1000
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def choose_move(turn: Turn) -> list[int]:
    """The move that leaves the opponent worst off. Of equal ones, any."""
    moves: list[list[int]] = random.sample(turn["legal"], len(turn["legal"]))
    depth = DEPTH[turn["variant"]] - 1
    return min(moves, key=lambda move: search(play(turn, move), depth, -2 * WIN, 2 * WIN))


def search(turn: Turn, depth: int, at_least: int, at_most: int) -> int:
    """What the side to move can force. Moves that cannot change the choice are skipped."""
    result = winner(turn)
    if result == "tie":
        return 0
    if result is not None:
        return WIN + depth if result == turn["you"] else -WIN - depth  # The sooner, the more so.
    if depth == 0:
        return guess(turn)
    for move in turn["legal"]:
        at_least = max(at_least, -search(play(turn, move), depth - 1, -at_most, -at_least))
        if at_least >= at_most:
            break
    return at_least


def guess(turn: Turn) -> int:
    """Improve this: how good an unfinished game is for the side to move."""
    boards: str = turn.get("boards", "")
    return boards.count(turn["you"]) - boards.count(other(turn["you"]))


def play(turn: Turn, move: list[int]) -> Turn:
    """The opponent's turn after a legal move. `turn` itself is left as it was."""
    moves = [*turn["moves"], list(move)]
    board = put(turn["board"], move, turn["you"])
    if turn["variant"] == "vanishing" and len(moves) > 6:
        board = put(board, moves[-7], ".")
    after = {**turn, "you": other(turn["you"]), "moves": moves, "board": board}
    if turn["variant"] == "ultimate":
        number = (move[0] - 1) // 3 * 3 + (move[1] - 1) // 3
        state = outcome("".join(board[row - 1][col - 1] for row, col in cells_of(number)))
        after["boards"] = turn["boards"][:number] + state + turn["boards"][number + 1 :]
    after["legal"] = legal(after) if winner(after) is None else []
    return after


def winner(turn: Turn) -> str | None:
    """The result, "X", "O" or "tie", or None while the game goes on."""
    state = outcome(turn["boards"] if turn["variant"] == "ultimate" else "".join(turn["board"]))
    if state == "." and turn["variant"] == "vanishing" and len(turn["moves"]) >= 60:
        return "tie"
    if state == "-" and turn.get("no_line") == "boards":
        lead = turn["boards"].count("X") - turn["boards"].count("O")
        return "tie" if lead == 0 else "X" if lead > 0 else "O"
    return {"X": "X", "O": "O", "-": "tie", ".": None}[state]


def legal(turn: Turn) -> list[list[int]]:
    """The moves of a game that has had one and is not over, in reading order."""
    numbers = [0]
    if turn["variant"] == "ultimate":
        row, col = turn["moves"][-1]
        sent_to = (row - 1) % 3 * 3 + (col - 1) % 3
        still_open = [number for number in range(9) if turn["boards"][number] == "."]
        numbers = [sent_to] if sent_to in still_open else still_open
    cells = sorted(cell for number in numbers for cell in cells_of(number))
    return [[row, col] for row, col in cells if turn["board"][row - 1][col - 1] == "."]


def outcome(nine: str) -> str:
    """Of nine cells or nine small boards: "X" or "O" with a line, "-" if full, or else "."."""
    for a, b, c in LINES:
        if nine[a] in "XO" and nine[a] == nine[b] == nine[c]:
            return nine[a]
    return "." if "." in nine else "-"


def cells_of(number: int) -> list[tuple[int, int]]:
    """The rows and columns of a small board. They are numbered from 0 in reading order."""
    top, left = number // 3 * 3, number % 3 * 3
    return [(top + row, left + col) for row in (1, 2, 3) for col in (1, 2, 3)]


def put(board: list[str], move: list[int], mark: str) -> list[str]:
    """A copy of the board with one cell changed."""
    row, col = move[0] - 1, move[1] - 1
    return [*board[:row], board[row][:col] + mark + board[row][col + 1 :], *board[row + 1 :]]


def other(mark: str) -> str:
    """The opponent's mark."""
    return "O" if mark == "X" else "X"


if __name__ == "__main__":
    for line in sys.stdin:
        asked = json.loads(line)
        random.seed(asked["seed"] + len(asked["moves"]))
        print(*choose_move(asked), flush=True)
