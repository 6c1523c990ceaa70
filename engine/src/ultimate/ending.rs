//! Recognises the positions whose result is certain.

use std::cmp::Ordering;

use tictactoe_core::rules::NoLine;

use super::position::Position;
use super::score::{Score, WIN};
use crate::grid;

/// The score of a position that needs no search, `ply` moves from the root.
#[inline]
pub fn certain_score(position: &Position, no_line: NoLine, ply: i32) -> Option<Score> {
    if position.is_lost() {
        Some(ply - WIN)
    } else if position.can_win_at_once() {
        Some(WIN - ply - 1)
    } else if position.is_over() && no_line == NoLine::Boards {
        let boards = |side| position.won(position.mover() ^ side).count_ones();
        Some(match boards(0).cmp(&boards(1)) {
            Ordering::Greater => WIN - ply,
            Ordering::Equal => 0,
            Ordering::Less => ply - WIN,
        })
    } else {
        is_sure_tie(position, no_line).then_some(0)
    }
}

/// Whether neither side could win, even with every board that is within its reach.
#[inline]
pub fn is_sure_tie(position: &Position, no_line: NoLine) -> bool {
    !could_win(0, position, no_line) && !could_win(1, position, no_line)
}

#[inline]
fn could_win(side: usize, position: &Position, no_line: NoLine) -> bool {
    let at_most = position.within_reach(side);
    let could_have_more = || at_most.count_ones() > position.won(side ^ 1).count_ones();
    grid::has_line(at_most) || (no_line == NoLine::Boards && could_have_more())
}
