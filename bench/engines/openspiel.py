"""OpenSpiel's C++ Monte Carlo tree search, as a bot for `tictactoe league`.

It is given the playouts that fit in its time, at the rate of its last search. It writes each
search's playouts and microseconds to standard error.
"""

import json
import sys
import time

import pyspiel

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
EXPLORATION = 1.4  # For points from -1 to 1: the same as `opponent plain`.
MEMORY_MB = 1000
MIN_PLAYOUTS = 100
FIRST_GUESS = 50_000.0  # Playouts a second.


def must_choose_board(state: pyspiel.State) -> bool:
    """A free choice of board is an action of its own in OpenSpiel."""
    return bool(state.action_to_string(state.legal_actions()[0]).startswith("Choose"))


def replay(moves: list[str]) -> pyspiel.State:
    """The position after the moves, each of which is a board and a cell."""
    state = GAME.new_initial_state()
    for move in moves:
        if must_choose_board(state):
            state.apply_action_with_legality_check(int(move[0]))
        state.apply_action_with_legality_check(int(move[1]))
    return state


def search(state: pyspiel.State, playouts: int, seed: int) -> pyspiel.SearchNode:
    """The root of a search with random playouts and the solver."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(GAME, evaluator, EXPLORATION, playouts, MEMORY_MB, True, seed, False)
    return bot.mcts_search(state)


def board_and_cell(row: int, col: int) -> str:
    """A move as two digits from 0 to 8."""
    return f"{(row - 1) // 3 * 3 + (col - 1) // 3}{(row - 1) % 3 * 3 + (col - 1) % 3}"


def main() -> None:
    """Answers each turn. The league's openings see to it that there is a move before."""
    rate = FIRST_GUESS
    for line in sys.stdin:
        turn = json.loads(line)
        moves = [board_and_cell(row, col) for row, col in turn["moves"]]
        state, seed = replay(moves), (turn["seed"] + len(moves)) % 2**31
        started = time.perf_counter()
        root = search(state, max(MIN_PLAYOUTS, int(rate * turn["ms_left"] / 1000)), seed)
        spent = time.perf_counter() - started
        if not root.outcome:  # A search that solves the game stops too soon to be timed.
            rate = root.explore_count / spent
        best = root.best_child()
        if must_choose_board(state):
            # A board that was tried only once has no cells beneath it yet.
            cells = best if best.children else search(state.child(best.action), MIN_PLAYOUTS, seed)
            move = f"{best.action}{cells.best_child().action}"
        else:
            move = f"{moves[-1][1]}{best.action}"
        print(root.explore_count, round(spent * 1e6), file=sys.stderr)
        print(*next(it for it in turn["legal"] if board_and_cell(*it) == move), flush=True)


if __name__ == "__main__":
    main()
