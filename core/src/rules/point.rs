//! One cell of a board of any size.

use std::fmt;

use super::cell::Cell;
use super::variant::Variant;

/// A row and a column, each from 1 to 9. It displays as `row 2, column 3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// The point at a row and a column counted from 1, unless that is off the board of `variant`.
    pub fn on(variant: Variant, row: i64, col: i64) -> Option<Point> {
        let range = 1..=i64::from(variant.side());
        (range.contains(&row) && range.contains(&col)).then(|| Point::at(row as u8, col as u8))
    }

    /// Every point of a game's board, in reading order.
    pub fn all(variant: Variant) -> impl Iterator<Item = Point> {
        let side = variant.side();
        (0..side * side).map(move |index| Point::at(index / side + 1, index % side + 1))
    }

    /// The point that is `cell` of the small board `board`.
    pub fn within(board: Cell, cell: Cell) -> Point {
        Point::at((board.row() - 1) * 3 + cell.row(), (board.col() - 1) * 3 + cell.col())
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 at the left.
    pub fn col(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The small board that it lies in.
    pub fn board(self) -> Cell {
        Cell::from_index(self.0 / 27 * 3 + self.0 % 9 / 3)
    }

    /// The cell that it is within its small board, or on a 3×3 board.
    pub fn cell(self) -> Cell {
        Cell::from_index(self.0 / 9 % 3 * 3 + self.0 % 3)
    }

    fn at(row: u8, col: u8) -> Point {
        Point((row - 1) * 9 + col - 1)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point::at(cell.row(), cell.col())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.col())
    }
}
