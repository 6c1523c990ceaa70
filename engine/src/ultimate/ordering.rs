//! Guesses which moves are best. Alpha-beta is fast only when it tries those first.

use arrayvec::ArrayVec;

use super::position::{Move, Position};

/// The limit of a move's history score, so that recent results count most.
const RECORD_LIMIT: i32 = 1024;
const WINS_A_BOARD: i32 = 800;
const BLOCKS_A_BOARD: i32 = 150;
const GIVES_A_FREE_MOVE: i32 = -900;
const GIVES_A_BOARD: i32 = -500;

/// How each move of each side has fared so far in the search.
#[derive(Default)]
pub struct History([[[i32; 9]; 9]; 2]);

impl History {
    /// Notes that a move refuted the opponent's (`credit` above zero), or failed to.
    pub fn record(&mut self, position: &Position, tried: Move, credit: i32) {
        let record = &mut self.0[position.mover()][tried.board()][tried.cell()];
        *record += credit - *record * credit.abs() / RECORD_LIMIT;
    }

    /// How promising a move looks without playing it.
    pub fn promise(&self, position: &Position, candidate: Move) -> i32 {
        let side = position.mover();
        let board = candidate.board();
        let cell = candidate.cell();
        let has_cell = |set: u16| i32::from(set >> cell & 1);
        self.0[side][board][cell]
            + WINS_A_BOARD * has_cell(position.winning_cells(side, board))
            + BLOCKS_A_BOARD * has_cell(position.winning_cells(side ^ 1, board))
            + GIVES_A_FREE_MOVE * has_cell(position.closed())
            + GIVES_A_BOARD * i32::from(position.winning_cells(side ^ 1, cell) != 0)
    }
}

/// An iterator over moves, best first. It picks each when asked and does not sort, since the first
/// is often enough.
pub struct Queue(ArrayVec<(i32, Move), 81>);

impl Queue {
    #[inline]
    pub fn new(position: &Position, mut rank: impl FnMut(Move) -> i32) -> Queue {
        Queue(position.moves().iter().map(|&candidate| (rank(candidate), candidate)).collect())
    }
}

impl Iterator for Queue {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let (best, _) = self.0.iter().enumerate().max_by_key(|(_, (rank, _))| *rank)?;
        Some(self.0.swap_remove(best).1)
    }
}
