//! Guesses which moves are best. Alpha-beta is fast only when it tries those first.

use arrayvec::ArrayVec;

use super::position::{Move, Position};
use crate::grid;

/// The limit of a move's history score, so that recent results count most.
const RECORD_LIMIT: i32 = 1024;
const WINS_A_BOARD: i32 = 500;
const GIVES_A_FREE_MOVE: i32 = -1000;
const GIVES_A_BOARD: i32 = -420;

/// How each move of each side has fared so far in the search.
#[derive(Default)]
pub struct History([[[i32; 9]; 9]; 2]);

impl History {
    /// Notes whether a move refuted the opponent's, in a search of this `depth`.
    #[inline]
    pub fn record(&mut self, position: &Position, tried: Move, depth: i32, has_refuted: bool) {
        let weight = (depth * 11).min(128);
        let credit = if has_refuted { weight } else { -weight / 4 };
        let record = &mut self.0[position.mover()][tried.board()][tried.cell()];
        *record += credit - *record * credit.abs() / RECORD_LIMIT;
    }

    /// How promising a move looks without playing it.
    #[inline]
    pub fn promise(&self, position: &Position, candidate: Move) -> i32 {
        let side = position.mover();
        let board = candidate.board();
        let cell = candidate.cell();
        let has_cell = |set: u16| i32::from(set >> cell & 1);
        self.0[side][board][cell]
            + WINS_A_BOARD * has_cell(position.winning_cells(side, board))
            + GIVES_A_FREE_MOVE * has_cell(position.closed())
            + GIVES_A_BOARD * has_cell(position.threatened(side ^ 1))
    }
}

/// An iterator over moves, best first. It picks each when asked and does not sort, since the first
/// is often enough.
#[derive(Default)]
pub struct Queue {
    /// Each is a rank, with a move's code in its lowest byte.
    entries: ArrayVec<i32, 81>,
}

impl Queue {
    #[inline(always)]
    pub fn fill(&mut self, position: &Position, mut rank: impl FnMut(Move) -> i32) {
        for board in grid::members(position.playable()) {
            for cell in grid::members(position.free(board)) {
                let candidate = Move::new(board, cell);
                self.entries.push(rank(candidate) << 8 | i32::from(candidate.code()));
            }
        }
    }
}

impl Iterator for Queue {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mut best = self.entries.pop()?;
        // With no branch on the ranks, which the processor could not predict.
        for entry in &mut self.entries {
            (best, *entry) = (best.max(*entry), best.min(*entry));
        }
        Some(Move::from_code(best as u8))
    }
}
