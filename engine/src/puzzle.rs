//! The daily puzzles: which one a day has, and how long its win is.
//!
//! The collection is a text with a line for each puzzle: the game that leads to it, as a link
//! writes it. Whoever is to move there can force a win.

use tictactoe_core::rules::{AnyGame, Variant};

/// How many the collection has, after which they come round again. It is a whole number of weeks.
pub const COUNT: u32 = 1_820;

/// The day of puzzle 1, counted from 1 January 1970. It is Thursday, 1 January 2026.
const FIRST_DAY: i64 = 20_454;
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

/// How many of the solver's moves the win takes, from Monday on.
const LENGTHS: [u8; 7] = [2, 2, 3, 3, 4, 4, 5];

/// The number of the puzzle at a moment, given in seconds since 1970 as the local clock reads.
pub fn number_at(local_seconds: i64) -> u32 {
    let number = local_seconds.div_euclid(SECONDS_IN_A_DAY) - FIRST_DAY + 1;
    u32::try_from(number).unwrap_or(1).max(1)
}

/// A puzzle's day of the week, from 0 for Monday.
pub fn weekday(number: u32) -> usize {
    (number as usize % 7 + 2) % 7
}

/// How many of the solver's moves a puzzle's win takes.
pub fn length(number: u32) -> u8 {
    LENGTHS[weekday(number)]
}

/// The position of a puzzle, unless the number is 0 or the collection is damaged.
pub fn position(collection: &str, number: u32) -> Option<AnyGame> {
    let line = collection.lines().nth((number.checked_sub(1)? % COUNT) as usize)?;
    AnyGame::from_notation(Variant::Ultimate, line)
}
