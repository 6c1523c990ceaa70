//! The 3×3 board and its text form.

use std::fmt;
use std::str::FromStr;

use super::cell::Cell;
use super::move_error::MoveError;
use super::variant::Variant;
use crate::mark::{Mark, PerMark};

/// The rows, columns and diagonals. Each octal digit is one row of cells.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Which cells hold which marks. Whose turn it is belongs to a [`Game`](crate::Game).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    cells: PerMark<u16>,
}

impl Board {
    /// An empty board.
    pub fn new() -> Board {
        Board::default()
    }

    /// Marks a free cell, counting rows and columns from 1.
    ///
    /// # Errors
    /// The cell is off the board or taken. The board is left untouched.
    pub fn place(&mut self, mark: Mark, row: i64, col: i64) -> Result<Cell, MoveError> {
        let cell = Cell::new(row, col).ok_or(MoveError::OffBoard(Variant::Classic))?;
        if self.mark_at(cell).is_some() {
            return Err(MoveError::CellTaken(cell.into()));
        }
        *self = self.with(mark, cell);
        Ok(cell)
    }

    /// The mark in a cell, if any.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.cells[mark] & cell.bit() != 0)
    }

    /// The cells without a mark, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let taken = self.cells.x | self.cells.o;
        Cell::all().filter(move |cell| taken & cell.bit() == 0)
    }

    /// The mark that has three in a row, column or diagonal.
    pub fn winner(&self) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.lines_of(mark).next().is_some())
    }

    /// The two ends of each completed line. One move can complete two.
    pub fn winning_lines(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.winner().into_iter().flat_map(|mark| self.lines_of(mark)).filter_map(|line| {
            let mut cells = Cell::all().filter(|cell| line & cell.bit() != 0);
            cells.next().zip(cells.last())
        })
    }

    /// Whether every cell holds a mark.
    pub fn full(&self) -> bool {
        self.cells.x | self.cells.o == 0o777
    }

    /// The board with numbered rows and columns, as [`Display`](fmt::Display) writes it: four
    /// lines, with no line break after the last.
    pub fn display_board(&self) -> String {
        self.to_string()
    }

    /// `X`, `O` or `.`.
    fn symbol(&self, cell: Cell) -> &'static str {
        self.mark_at(cell).map_or(".", Mark::as_str)
    }

    /// This board with one more mark, in a cell that must be free.
    #[must_use]
    pub fn with(mut self, mark: Mark, cell: Cell) -> Board {
        self.cells[mark] |= cell.bit();
        self
    }

    fn lines_of(&self, mark: Mark) -> impl Iterator<Item = u16> + use<> {
        let held = self.cells[mark];
        LINES.iter().copied().filter(move |&line| held & line == line)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  1 2 3")?;
        for cell in Cell::all() {
            if cell.col() == 1 {
                write!(f, "\n{}", cell.row())?;
            }
            write!(f, " {}", self.symbol(cell))?;
        }
        Ok(())
    }
}

/// Why a text is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBoardError {
    /// There are not three rows of three.
    #[error("A board is three rows of three cells.")]
    Shape,
    /// A character is not a cell.
    #[error("A cell is X, O or a dot, not {0:?}.")]
    Symbol(char),
}

/// Reads three rows of `X`, `O` and `.` in either case. Rows are parted by line breaks, slashes or
/// spaces; where line breaks or slashes part them, spaces may stand between cells.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        let mut rows: Vec<&str> = text.trim().split(['\n', '/']).collect();
        if rows.len() == 1 {
            rows = text.split_whitespace().collect();
        }
        let rows: Vec<String> = rows.iter().map(|row| row.split_whitespace().collect()).collect();
        if rows.len() != 3 || rows.iter().any(|row| row.chars().count() != 3) {
            return Err(ParseBoardError::Shape);
        }
        Cell::all().zip(rows.concat().chars()).try_fold(Board::new(), |board, (cell, symbol)| {
            match symbol {
                'X' | 'x' => Ok(board.with(Mark::X, cell)),
                'O' | 'o' => Ok(board.with(Mark::O, cell)),
                '.' => Ok(board),
                other => Err(ParseBoardError::Symbol(other)),
            }
        })
    }
}
