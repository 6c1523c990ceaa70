//! Vanishing: a player's fourth mark takes the place of their oldest.

use super::board::Board;
use super::cell::Cell;
use super::game::{Outcome, Rules};
use super::move_error::MoveError;
use super::point::Point;
use super::variant::Variant;
use crate::mark::Mark;

/// The marks on the board are those of the latest moves: three for each side.
const MARKS_KEPT: usize = 6;

/// A game of vanishing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vanishing {
    first: Mark,
    cells: [Cell; Vanishing::MOVE_LIMIT],
    turn: u8,
}

impl Vanishing {
    /// A game with no line after this many moves is a tie.
    pub const MOVE_LIMIT: usize = 60;

    /// A game that `first` will open.
    pub fn new(first: Mark) -> Vanishing {
        Vanishing { first, cells: [Cell::default(); Vanishing::MOVE_LIMIT], turn: 0 }
    }

    /// The marks that are still there.
    pub fn board(&self) -> Board {
        self.kept().fold(Board::new(), |board, (mark, cell)| board.with(mark, cell))
    }

    /// The cells that `mark` holds, oldest first.
    pub fn marks(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.kept().filter(move |&(owner, _)| owner == mark).map(|(_, cell)| cell)
    }

    /// The mark that goes when `mark` next moves, if they hold three.
    pub fn next_to_vanish(&self, mark: Mark) -> Option<Cell> {
        if self.marks(mark).count() == MARKS_KEPT / 2 { self.marks(mark).next() } else { None }
    }

    /// The mark that the latest move took away.
    pub fn last_vanished(&self) -> Option<Cell> {
        self.turn().checked_sub(MARKS_KEPT + 1).map(|turn| self.cells[turn])
    }

    /// How many more moves there can be.
    pub fn moves_left(&self) -> usize {
        Vanishing::MOVE_LIMIT - self.turn()
    }

    fn kept(&self) -> impl Iterator<Item = (Mark, Cell)> {
        let turns = self.turn().saturating_sub(MARKS_KEPT)..self.turn();
        turns.map(|turn| (self.mover(turn), self.cells[turn]))
    }
}

impl Rules for Vanishing {
    fn variant(&self) -> Variant {
        Variant::Vanishing
    }

    fn restarted(&self, first: Mark) -> Vanishing {
        Vanishing::new(first)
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
        let win = self.board().winner().map(Outcome::Win);
        win.or((self.moves_left() == 0).then_some(Outcome::Tie))
    }

    fn advance(&mut self, point: Point) -> Result<(), MoveError> {
        self.check(point)?;
        self.cells[self.turn()] = point.cell();
        self.turn += 1;
        Ok(())
    }
}
