//! What every move leads to when both sides play their best from then on.
//!
//! ```
//! use tictactoe_core::{Game, Mark, solver};
//!
//! // O answers the centre on an edge, which loses.
//! let game = Game::from_digits(Mark::X, "5219743")?;
//! let mistake = solver::turning_point(&game).unwrap();
//! assert_eq!((mistake.turn, mistake.mark), (1, Mark::O));
//! # Ok::<(), tictactoe_core::MoveError>(())
//! ```

use crate::{Board, Cell, Game, Mark};

/// Above any real score.
const UNBEATABLE: i8 = 10;

/// Where a move leads for the player who makes it, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The opponent can force a win.
    Loses,
    /// Neither side can force a win.
    Ties,
    /// The player can force a win.
    Wins,
}

/// A move that made its player's prospects worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// How many moves came before it.
    pub turn: usize,
    /// Who made it.
    pub mark: Mark,
    /// The cell they marked, and where that leads.
    pub played: (Cell, Verdict),
    /// A best cell, and where that would have led.
    pub better: (Cell, Verdict),
}

/// The verdict on each free cell for the player to move; none once the game is over.
pub fn verdicts(game: &Game) -> Vec<(Cell, Verdict)> {
    scores(game).into_iter().map(|(cell, score)| (cell, verdict(score))).collect()
}

/// The moves that win soonest, or else tie, or else lose latest.
pub fn best_moves(game: &Game) -> Vec<Cell> {
    let scores = scores(game);
    let best = scores.iter().map(|&(_, score)| score).max();
    scores.into_iter().filter(|&(_, score)| Some(score) == best).map(|(cell, _)| cell).collect()
}

/// The move that decided the game, which is the last mistake. There is none if both sides played
/// perfectly.
pub fn turning_point(game: &Game) -> Option<Mistake> {
    game.moves().iter().enumerate().rev().find_map(|(turn, &cell)| {
        let scores = scores(&game.rewound(turn));
        let judged = |&(cell, score): &(Cell, i8)| (cell, verdict(score));
        let played = scores.iter().find(|(free, _)| *free == cell).map(judged)?;
        let better = scores.iter().rev().max_by_key(|(_, score)| *score).map(judged)?;
        (better.1 > played.1).then(|| Mistake { turn, mark: game.mover(turn), played, better })
    })
}

fn verdict(score: i8) -> Verdict {
    match score {
        ..0 => Verdict::Loses,
        0 => Verdict::Ties,
        1.. => Verdict::Wins,
    }
}

fn scores(game: &Game) -> Vec<(Cell, i8)> {
    let Some(mark) = game.to_move() else { return Vec::new() };
    let board = game.board();
    let exact =
        |cell: Cell| -score(board.with(mark, cell), mark.opponent(), -UNBEATABLE, UNBEATABLE);
    board.free_cells().map(|cell| (cell, exact(cell))).collect()
}

/// Negamax with alpha-beta pruning, for `mark` to move. A win scores one more than the cells it
/// leaves free, so a sooner win scores higher.
fn score(board: Board, mark: Mark, mut floor: i8, ceiling: i8) -> i8 {
    if board.winner().is_some() {
        return -1 - board.free_cells().count() as i8;
    }
    if board.full() {
        return 0;
    }
    for cell in board.free_cells() {
        floor = floor.max(-score(board.with(mark, cell), mark.opponent(), -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}
