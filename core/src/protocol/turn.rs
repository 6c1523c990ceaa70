//! A position, as it is told to a program that does not have the rules.

use serde::Serialize;

use super::tournament::row_and_col;
use crate::mark::Mark;
use crate::rules::{AnyGame, Cell, NoLine, Outcome, Point, Rules, Variant};

/// The line that a bot's program reads for one of its turns. It shares its fields with `state`.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    variant: Variant,
    you: Mark,
    first: Mark,
    moves: Vec<(u8, u8)>,
    board: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_line: Option<NoLine>,
    legal: Vec<(u8, u8)>,
    ms_left: u32,
    seed: u32,
}

impl Turn {
    /// The turn of whoever moves next in `game`.
    pub fn new(game: &AnyGame, no_line: NoLine, ms_left: u32, seed: u32) -> Turn {
        Turn {
            variant: game.variant(),
            you: game.mover(game.turn()),
            first: game.first(),
            moves: game.moves().map(row_and_col).collect(),
            board: rows(game),
            boards: small_boards(game),
            no_line: game.variant().has_small_boards().then_some(no_line),
            legal: game.legal().map(row_and_col).collect(),
            ms_left,
            seed,
        }
    }
}

pub(super) fn rows(game: &AnyGame) -> Vec<String> {
    let symbol = |&point: &Point| game.mark_at(point).map_or(".", Mark::as_str);
    let points: Vec<Point> = Point::all(game.variant()).collect();
    points
        .chunks(game.variant().side().into())
        .map(|row| row.iter().map(symbol).collect())
        .collect()
}

/// How each small board of ultimate stands, in reading order.
pub(super) fn small_boards(game: &AnyGame) -> Option<String> {
    let game = game.ultimate()?;
    let symbol = |board: Cell| match game.small_outcome(board) {
        Some(Outcome::Win(mark)) => mark.as_str(),
        Some(Outcome::Tie) => "-",
        None => ".",
    };
    Some(Cell::all().map(symbol).collect())
}
