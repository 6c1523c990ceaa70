//! What the network is told about a position: a few yes-or-no facts for each side in each board.

use arrayvec::ArrayVec;

use super::position::Position;
use crate::grid;

/// Kinds 0 to 8 are the side's marks, and 9 to 17 the cells with which it would win the board.
const WINNING_CELLS: u32 = 9;
const THREATENS: u32 = 18;
const CANNOT_WIN: u32 = 19;
const WOULD_WIN_THE_GAME: u32 = 20;
const HAS_WON: u32 = 21;
const TIED: u32 = 22;
const KINDS: usize = 23;

/// How many facts there are. The lowest bit of a fact's number is the side that it is about.
pub const FACTS: usize = 9 * KINDS * 2;
/// The next move goes in one of nine boards, or there is a choice.
pub const DESTINATIONS: usize = 10;
/// How many values [`situation`] has.
pub const SITUATIONS: usize = 3 * 2 * 4 * 2 + 2;

/// The facts that have become true, and those that no longer are.
#[derive(Default)]
pub struct Changes {
    /// The numbers of the first.
    pub gained: ArrayVec<u16, FACTS>,
    /// The numbers of the second.
    pub lost: ArrayVec<u16, FACTS>,
}

impl Changes {
    /// Every fact of a position.
    pub fn since_nothing(position: &Position) -> Changes {
        let mut changes = Changes::default();
        for board in 0..9 {
            list(&mut changes.gained, board, facts(position, board));
        }
        changes
    }

    /// Becomes what a move in `board` changed.
    #[inline(always)]
    pub fn find(&mut self, before: &Position, after: &Position, board: usize) {
        self.gained.clear();
        self.lost.clear();
        // A board that is won can make other boards decide the game.
        let side = before.mover();
        let deciding = grid::completions(before.won(side)) ^ grid::completions(after.won(side));
        for board in grid::members(deciding | 1 << board) {
            let old = facts(before, board);
            let new = facts(after, board);
            list(&mut self.gained, board, new & !old);
            list(&mut self.lost, board, old & !new);
        }
    }
}

/// The number that a fact has in the view of a side, which takes itself for side 0.
#[inline]
pub fn as_seen_by(side: usize, fact: u16) -> usize {
    usize::from(fact) ^ side
}

/// The board that the next move must go in, or 9 if there is a choice.
#[inline]
pub fn destination(position: &Position) -> usize {
    let playable = position.playable();
    if playable.is_power_of_two() { playable.trailing_zeros() as usize } else { DESTINATIONS - 1 }
}

/// What the mover finds in that board: whether either side can win it, and where its cells lead.
#[inline]
pub fn situation(position: &Position) -> usize {
    let mover = position.mover();
    let can_take = usize::from(position.playable() & position.threatened(mover) != 0);
    let board = destination(position);
    if board == DESTINATIONS - 1 {
        return SITUATIONS - 2 + can_take;
    }
    let free = position.free(board);
    // These send the opponent to a board that is open, and that they cannot win.
    let safe = free & !position.closed() & !position.threatened(mover ^ 1);
    let can_take_safely =
        usize::from(position.winning_cells(mover, board) & safe & !(1 << board) != 0);
    let is_threatened = usize::from(position.threatened(mover ^ 1) >> board & 1);
    let can_free_the_opponent = usize::from(free & position.closed() != 0);
    let taking = (can_take + can_take_safely) * 2 + is_threatened;
    (taking * 4 + safe.count_ones().min(3) as usize) * 2 + can_free_the_opponent
}

/// The facts that hold in a board, one bit each: side 0's in the low half, side 1's in the high.
#[inline]
fn facts(position: &Position, board: usize) -> u64 {
    u64::from(facts_of(0, position, board)) | u64::from(facts_of(1, position, board)) << 32
}

#[inline]
fn facts_of(side: usize, position: &Position, board: usize) -> u32 {
    let is_in = |boards: grid::Set| u32::from(boards >> board & 1);
    if is_in(position.closed()) == 1 {
        let tied = !(position.won(0) | position.won(1));
        return is_in(position.won(side)) << HAS_WON | is_in(tied) << TIED;
    }
    u32::from(position.marks(side, board))
        | u32::from(position.winning_cells(side, board)) << WINNING_CELLS
        | is_in(position.threatened(side)) << THREATENS
        | is_in(!position.within_reach(side)) << CANNOT_WIN
        | is_in(grid::completions(position.won(side))) << WOULD_WIN_THE_GAME
}

#[inline]
fn list(numbers: &mut ArrayVec<u16, FACTS>, board: usize, facts: u64) {
    for bit in grid::members(facts) {
        numbers.push(((board * KINDS + bit % 32) * 2 + bit / 32) as u16);
    }
}
