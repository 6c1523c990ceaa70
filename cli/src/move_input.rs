//! Asks for a move: a row and then a column, or both at once.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use tictactoe_core::identity::fold_to_ascii;
use tictactoe_core::rules::{AnyGame, MoveError, Point, Rules, Variant};
use unicode_normalization::UnicodeNormalization;

use crate::console::{Console, Quit};
use crate::keyword::Keyword;

/// A move being entered. It keeps the row, so that a message may interrupt before the column.
#[derive(Default)]
pub struct MoveInput {
    row: Option<i64>,
}

/// What the player did with their turn.
pub enum Entry {
    Move(Point),
    Keyword(Keyword),
}

/// One line of a move.
enum Part {
    Row(i64),
    Whole(i64, i64),
    Keyword(Keyword),
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum InputError {
    #[error("Type the row as a number from 1 to {}, or the row and the column, such as 2 3.", .0.side())]
    NotARow(Variant),
    #[error("Type the column as a number from 1 to {}.", .0.side())]
    NotAColumn(Variant),
    #[error("{}", MoveError::OffBoard(*.0))]
    OffBoard(Variant),
}

impl MoveInput {
    /// Asks until the answer is a keyword or a legal move.
    pub async fn ask(&mut self, console: &mut Console, mut game: AnyGame) -> Result<Entry, Quit> {
        let variant = game.variant();
        let mark = game.mover(game.turn());
        loop {
            let prompt = if self.row.is_none() { "Row: " } else { "Column: " };
            let part = console.ask(prompt, |text| self.read(text, variant)).await?;
            self.row = None;
            match part {
                Part::Keyword(keyword) => return Ok(Entry::Keyword(keyword)),
                Part::Row(row) => self.row = Some(row),
                Part::Whole(row, col) => match game.play(mark, row, col) {
                    Ok(point) => return Ok(Entry::Move(point)),
                    Err(reason) => console.screen.say(reason),
                },
            }
        }
    }

    fn read(&self, text: &str, variant: Variant) -> Result<Part, InputError> {
        if let Some(keyword) = Keyword::read(text) {
            return Ok(Part::Keyword(keyword));
        }
        let unclear =
            self.row.map_or(InputError::NotARow(variant), |_| InputError::NotAColumn(variant));
        let read = |number| coordinate(number, variant, unclear);
        match (self.row, &numbers(text)[..]) {
            (None, [row]) => Ok(Part::Row(read(row)?)),
            (None, [row, col]) => Ok(Part::Whole(read(row)?, read(col)?)),
            (Some(row), [col]) => Ok(Part::Whole(row, read(col)?)),
            _ => Err(unclear),
        }
    }
}

/// Splits at spaces and at any script's comma. NFKC unwraps such digits as `②`.
fn numbers(text: &str) -> Vec<String> {
    let text: String = text.nfkc().map(fold_to_ascii).collect();
    let parts = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '،' | '؛' | '、');
    text.split(parts).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Reads a row or a column. The board is square, so one check serves both.
fn coordinate(word: &str, variant: Variant, unclear: InputError) -> Result<i64, InputError> {
    let off_board = InputError::OffBoard(variant);
    match word.parse::<i64>() {
        Ok(number) => Point::on(variant, number, number).map(|_| number).ok_or(off_board),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => Err(off_board),
        Err(_) => Err(unclear),
    }
}
