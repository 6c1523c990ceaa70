//! One cell of a 3×3 board.

use std::fmt;

/// One of the nine cells. It displays as `row 2, column 3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at a row and a column counted from 1, unless that is off the board.
    pub fn new(row: i64, col: i64) -> Option<Cell> {
        let on_board = (1..=3).contains(&row) && (1..=3).contains(&col);
        on_board.then(|| Cell(((row - 1) * 3 + col - 1) as u8))
    }

    /// The cell that a digit names: `1` to `9` in reading order, as on a telephone.
    pub fn from_digit(digit: char) -> Option<Cell> {
        matches!(digit, '1'..='9').then(|| Cell(digit as u8 - b'1'))
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..9).map(Cell)
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> u8 {
        self.0 / 3 + 1
    }

    /// The column, from 1 at the left.
    pub fn col(self) -> u8 {
        self.0 % 3 + 1
    }

    /// The digit that [`Cell::from_digit`] reads.
    pub fn digit(self) -> char {
        char::from(b'1' + self.0)
    }

    /// The cell with this index in reading order, from 0 to 8.
    pub(crate) fn from_index(index: u8) -> Cell {
        Cell(index)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn bit(self) -> u16 {
        1 << self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.col())
    }
}
