//! Why a move was not played.

use super::cell::Cell;
use super::point::Point;
use super::variant::Variant;

/// Why a move was not played. Where several fit, the one declared first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The game already has a result.
    #[error("This game is over.")]
    GameOver,
    /// The other mark is to move.
    #[error("It is not your turn.")]
    NotYourTurn,
    /// The row or the column is not on this game's board.
    #[error("Rows and columns go from 1 to {}.", .0.side())]
    OffBoard(Variant),
    /// The point holds a mark.
    #[error("Row {}, column {} is already taken.", .0.row(), .0.col())]
    CellTaken(Point),
    /// The move has to be in this other small board.
    #[error(
        "You must play in the board of rows {} to {} and columns {} to {}.",
        .0.row() * 3 - 2, .0.row() * 3, .0.col() * 3 - 2, .0.col() * 3
    )]
    WrongBoard(Cell),
    /// Any open small board will do, and this one is closed.
    #[error("That board is closed. Play in any open one.")]
    ClosedBoard,
}
