//! Proves forced wins by trying everything. Lengths count the winner's own moves.

use std::cmp::Reverse;

use super::position::{Move, Position};
use crate::grid::{self, LINES};

/// More marks than any win needs.
const OUT_OF_REACH: u32 = 10;

/// Whether the mover can force a win within `moves`.
pub fn wins_within(position: Position, moves: u8) -> bool {
    winning_moves(position, moves).next().is_some()
}

/// The fewest moves in which the mover can force a win, if that is at most `most`.
pub fn shortest_win(position: Position, most: u8) -> Option<u8> {
    (1..=most).find(|&moves| wins_within(position, moves))
}

/// Each move with which the mover forces a win within `moves`, that one included.
pub fn winning_moves(position: Position, moves: u8) -> impl Iterator<Item = Move> {
    let is_in_reach = marks_needed(&position, position.mover()) <= moves.into();
    let candidates = if is_in_reach { position.moves() } else { Default::default() };
    candidates.into_iter().filter(move |&m| loses_within(position.after(m), moves - 1))
}

/// Whether the mover has lost, or loses within `moves` of the opponent's whatever they do.
pub fn loses_within(position: Position, moves: u8) -> bool {
    if position.is_over() { position.is_lost() } else { escapes(position, moves).next().is_none() }
}

/// Each move after which the opponent cannot force a win within `moves`.
pub fn escapes(position: Position, moves: u8) -> impl Iterator<Item = Move> {
    position.moves().into_iter().filter(move |&m| !wins_within(position.after(m), moves))
}

/// In a position that is lost within `moves`, the move that lasts longest and then leaves the
/// opponent the fewest ways to win.
pub fn most_stubborn(position: Position, moves: u8) -> Option<Move> {
    position.moves().into_iter().max_by_key(|&m| {
        let length = shortest_win(position.after(m), moves);
        (length, Reverse(winning_moves(position.after(m), moves).count()))
    })
}

/// The fewest marks with which `side` could win, if it could put them anywhere.
fn marks_needed(position: &Position, side: usize) -> u32 {
    let for_board: [u32; 9] = std::array::from_fn(|board| {
        if position.closed() >> board & 1 == 1 {
            return if position.won(side) >> board & 1 == 1 { 0 } else { OUT_OF_REACH };
        }
        let open = LINES.iter().filter(|&line| line & position.marks(side ^ 1, board) == 0);
        let missing = open.map(|line| (line & position.free(board)).count_ones());
        missing.min().unwrap_or(OUT_OF_REACH)
    });
    let for_line = |&line| grid::members(line).map(|board| for_board[board]).sum::<u32>();
    LINES.iter().map(for_line).min().unwrap_or(OUT_OF_REACH).max(1)
}
