//! Classic: three in a row.

use super::board::Board;
use super::cell::Cell;
use super::game::{Outcome, Rules};
use super::move_error::MoveError;
use super::point::Point;
use super::variant::Variant;
use crate::mark::Mark;

/// A classic game: a legal sequence of moves. The board and the outcome are computed from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    first: Mark,
    cells: [Cell; 9],
    turn: u8,
}

impl Game {
    /// A game that `first` will open.
    pub fn new(first: Mark) -> Game {
        Game { first, cells: [Cell::default(); 9], turn: 0 }
    }

    /// The board after every move so far.
    pub fn board(&self) -> Board {
        let moves = self.cells[..self.turn()].iter().enumerate();
        moves.fold(Board::new(), |board, (turn, &cell)| board.with(self.mover(turn), cell))
    }
}

impl Rules for Game {
    fn variant(&self) -> Variant {
        Variant::Classic
    }

    fn restarted(&self, first: Mark) -> Game {
        Game::new(first)
    }

    fn first(&self) -> Mark {
        self.first
    }

    fn turn(&self) -> usize {
        self.turn.into()
    }

    fn played(&self, turn: usize) -> Option<Point> {
        (turn < self.turn()).then(|| self.cells[turn].into())
    }

    fn mark_at(&self, point: Point) -> Option<Mark> {
        self.board().mark_at(point.cell())
    }

    fn outcome(&self) -> Option<Outcome> {
        let board = self.board();
        board.winner().map(Outcome::Win).or_else(|| board.full().then_some(Outcome::Tie))
    }

    fn advance(&mut self, point: Point) -> Result<(), MoveError> {
        self.check(point)?;
        self.cells[self.turn()] = point.cell();
        self.turn += 1;
        Ok(())
    }
}
