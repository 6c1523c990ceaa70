//! Ultimate: nine small boards, where the place of each move names the board of the next.

use super::board::Board;
use super::cell::Cell;
use super::game::{Outcome, Rules};
use super::move_error::MoveError;
use super::point::Point;
use super::variant::Variant;
use crate::mark::Mark;

/// A game of ultimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ultimate {
    first: Mark,
    points: [Point; 81],
    turn: u8,
    small: [Board; 9],
    /// The winner of each small board.
    large: Board,
}

impl Ultimate {
    /// A game that `first` will open.
    pub fn new(first: Mark) -> Ultimate {
        Ultimate {
            first,
            points: [Point::default(); 81],
            turn: 0,
            small: [Board::new(); 9],
            large: Board::new(),
        }
    }

    /// One of the nine small boards.
    pub fn small_board(&self, board: Cell) -> Board {
        self.small[board.index()]
    }

    /// The board on which each won small board is one mark.
    pub fn large_board(&self) -> Board {
        self.large
    }

    /// The result of a small board, or `None` while it is open.
    pub fn small_outcome(&self, board: Cell) -> Option<Outcome> {
        let win = self.large.mark_at(board).map(Outcome::Win);
        win.or(self.small_board(board).full().then_some(Outcome::Tie))
    }

    /// The small board that the next move must be in, unless any open one will do.
    pub fn forced_board(&self) -> Option<Cell> {
        let (_, last) = self.last_move()?;
        Some(last.cell()).filter(|&board| self.small_outcome(board).is_none())
    }
}

impl Rules for Ultimate {
    fn variant(&self) -> Variant {
        Variant::Ultimate
    }

    fn restarted(&self, first: Mark) -> Ultimate {
        Ultimate::new(first)
    }

    fn first(&self) -> Mark {
        self.first
    }

    fn turn(&self) -> usize {
        self.turn.into()
    }

    fn played(&self, turn: usize) -> Option<Point> {
        (turn < self.turn()).then(|| self.points[turn])
    }

    fn mark_at(&self, point: Point) -> Option<Mark> {
        self.small_board(point.board()).mark_at(point.cell())
    }

    fn outcome(&self) -> Option<Outcome> {
        let all_closed = || Cell::all().all(|board| self.small_outcome(board).is_some());
        self.large.winner().map(Outcome::Win).or_else(|| all_closed().then_some(Outcome::Tie))
    }

    fn check_empty(&self, point: Point) -> Result<(), MoveError> {
        match self.forced_board() {
            Some(board) if board != point.board() => Err(MoveError::WrongBoard(board)),
            None if self.small_outcome(point.board()).is_some() => Err(MoveError::ClosedBoard),
            _ => Ok(()),
        }
    }

    fn advance(&mut self, point: Point) -> Result<(), MoveError> {
        self.check(point)?;
        let mark = self.mover(self.turn());
        let board = point.board();
        let small = self.small_board(board).with(mark, point.cell());
        self.small[board.index()] = small;
        if small.winner().is_some() {
            self.large = self.large.with(mark, board);
        }
        self.points[self.turn()] = point;
        self.turn += 1;
        Ok(())
    }
}
