//! What the network is told about a position: a few yes-or-no facts for each side in each board.

use super::position::Position;
use crate::grid::{self, ALL};

/// Facts 0 to 8 are the side's marks, and 9 to 17 the cells with which it would win the board.
const WINNING_CELLS: u32 = 9;
const THREATENS: u32 = 18;
const CANNOT_WIN: u32 = 19;
const WOULD_WIN_THE_GAME: u32 = 20;
const HAS_WON: u32 = 21;
const TIED: u32 = 22;

/// How many facts there are for one side in one board.
pub const FACTS: usize = 23;
/// The next move goes in one of nine boards, or there is a choice.
pub const DESTINATIONS: usize = 10;

/// The facts that hold for `side` in `board`, one bit each.
#[inline]
pub fn facts(position: &Position, side: usize, board: usize) -> u32 {
    let is_in = |boards: grid::Set| u32::from(boards >> board & 1);
    if is_in(position.closed()) == 1 {
        let tied = !(position.won(0) | position.won(1));
        return is_in(position.won(side)) << HAS_WON | is_in(tied) << TIED;
    }
    let winning_cells = position.winning_cells(side, board);
    let can_win = grid::has_line(ALL & !position.marks(side ^ 1, board));
    u32::from(position.marks(side, board))
        | u32::from(winning_cells) << WINNING_CELLS
        | u32::from(winning_cells != 0) << THREATENS
        | u32::from(!can_win) << CANNOT_WIN
        | is_in(grid::completions(position.won(side))) << WOULD_WIN_THE_GAME
}

/// The board that the next move must go in, or 9 if there is a choice.
#[inline]
pub fn destination(position: &Position) -> usize {
    let playable = position.playable();
    if playable.is_power_of_two() { playable.trailing_zeros() as usize } else { DESTINATIONS - 1 }
}
