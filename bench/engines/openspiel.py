"""OpenSpiel's C++ Monte Carlo tree search, as a player for `duel`.

Its own time limit is on the wall clock, which would weaken it on a busy machine. So it is given
the playouts that fit in its processor time, at the rate last measured at that stage of a game.
"""

import sys
import time

import pyspiel

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
EXPLORATION = 1.4  # For points from -1 to 1: the same as `duel`'s plain player.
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


def main() -> None:
    """Answers each line of moves with the next move, its playouts and its time."""
    seconds = int(sys.argv[1]) / 1000
    rates: dict[int, float] = {}
    rate = FIRST_GUESS
    for seed, line in enumerate(sys.stdin):
        moves = line.split()
        state = replay(moves)
        rate = rates.get(len(moves), rate)
        started = time.thread_time()
        root = search(state, max(MIN_PLAYOUTS, int(rate * seconds)), seed)
        spent = time.thread_time() - started
        if not root.outcome:  # A search that solves the game stops too soon to be timed.
            rate = rates[len(moves)] = root.explore_count / spent
        best = root.best_child()
        if must_choose_board(state):
            # A board that was tried only once has no cells beneath it yet.
            cells = best if best.children else search(state.child(best.action), MIN_PLAYOUTS, seed)
            move = f"{best.action}{cells.best_child().action}"
        else:
            move = f"{moves[-1][1]}{best.action}"
        print(move, root.explore_count, round(spent * 1e6), flush=True)


if __name__ == "__main__":
    main()
