//! Learns during a search by how much the network misjudges each state of the large board.

use super::position::Position;
use super::score::{self, Score};

const SLOT_BITS: u32 = 12;
/// An average is kept this many times as finely as a score.
const FINENESS: Score = 32;
/// A larger error is a tactic, and says little about other positions.
const LARGEST_ERROR: Score = 200;

/// For each state, a running average of what searches found, less what the network said.
pub struct Corrections(Vec<Score>);

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(vec![0; 1 << SLOT_BITS])
    }
}

impl Corrections {
    #[inline]
    pub fn apply(&self, position: &Position, estimate: Score) -> Score {
        score::shifted(estimate, self.0[slot(position)] / FINENESS)
    }

    /// A deeper search counts for more.
    #[inline]
    pub fn record(&mut self, position: &Position, error: Score, depth: i32) {
        let average = &mut self.0[slot(position)];
        let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * FINENESS;
        *average += (error - *average) * depth.min(8) / 64;
    }
}

#[inline]
fn slot(position: &Position) -> usize {
    let sets = [position.won(0), position.won(1), position.threatened(0), position.threatened(1)];
    let state =
        sets.iter().fold(position.mover() as u64, |state, &set| state << 9 | u64::from(set));
    (state.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS)) as usize
}
