//! Chooses the puzzle to train on next.

use std::cmp::Reverse;

use engine::puzzle;

use crate::model::storage::Puzzles;

/// Puzzles get harder through the week, and the win is one move longer after this many days.
const DAYS_TO_A_LONGER_WIN: usize = 2;

/// An untried puzzle from before `today`, to follow the one with this number. It is harder after a
/// clean solve, and easier after a failure.
pub fn after(number: u32, today: u32, puzzles: &Puzzles) -> Option<u32> {
    let last = puzzles.get(number);
    let day = puzzle::weekday(number);
    let wanted_day = match last.solved {
        Some(_) if last.wrong_moves == 0 => day + DAYS_TO_A_LONGER_WIN,
        None if last.was_shown || last.wrong_moves > 0 => day.saturating_sub(DAYS_TO_A_LONGER_WIN),
        _ => day,
    };
    let untried = (1..today).filter(|&other| other != number && !puzzles.get(other).is_tried());
    // Going back in time, so that one which was passed over does not come straight back.
    untried.min_by_key(|&it| (puzzle::weekday(it).abs_diff(wanted_day), it > number, Reverse(it)))
}
