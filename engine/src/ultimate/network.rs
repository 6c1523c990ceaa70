//! Judges a position with one hidden layer, in whole numbers, so that every device agrees.
//!
//! Each true fact adds its row of weights to two sums, one as each side sees it. A move changes
//! few facts, so the search updates the sums and never starts them afresh. To judge, biases are
//! added, and each unit is clamped, squared and weighted. The biases and those last weights depend
//! on where the next move must go.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16};
use tictactoe_core::rules::NoLine;

use super::inputs::{self, Changes, DESTINATIONS, FACTS, SITUATIONS};
use super::position::Position;
use super::score::{self, Score};

/// The hidden units in each side's view.
pub const WIDTH: usize = 256;
/// Before it come a row for each fact, and then a row of biases for each view of each destination and
/// situation.
pub const FIRST_OUTPUT_ROW: usize = FACTS + 2 * (DESTINATIONS + SITUATIONS);
/// All rows of weights.
pub const ROWS: usize = FIRST_OUTPUT_ROW + 2 * DESTINATIONS;
/// What stands for 1.0 in a fact's weight or a bias.
pub const HIDDEN_ONE: i16 = 255;
/// What stands for 1.0 in an output weight. These stay under 2.0, so that no product overflows.
pub const OUTPUT_ONE: i16 = 64;
const LANES: usize = 32;
/// How many vectors are updated at a time: as many as the registers hold.
const TILE: usize = 4;

/// Row after row of little-endian 16-bit weights.
pub type Weights = [u8; ROWS * WIDTH * 2];

/// Aligned, so that no vector lies across two lines of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([[i16; LANES]; WIDTH / LANES]);

/// The sums of a position's facts, as each side sees them.
#[derive(Clone, Copy)]
pub(super) struct Sums([Row; 2]);

impl Sums {
    pub const ZERO: Sums = Sums([Row([[0; LANES]; WIDTH / LANES]); 2]);
}

/// The rows of biases for the view of the mover (`view` is 0) or their opponent (1).
#[inline]
pub fn bias_rows(position: &Position, view: usize) -> [usize; 2] {
    let situation = DESTINATIONS + inputs::situation(position);
    [inputs::destination(position), situation].map(|it| FACTS + 2 * it + view)
}

/// The row of output weights for that view.
#[inline]
pub fn output_row(position: &Position, view: usize) -> usize {
    FIRST_OUTPUT_ROW + 2 * inputs::destination(position) + view
}

/// The weights for one rule.
#[derive(Clone)]
pub struct Network {
    /// The rule of the games that it learnt from, which a search with it plays to.
    pub no_line: NoLine,
    rows: Vec<Row>,
    /// The widest vectors that this processor has.
    pub(super) vectors: Level,
}

impl Network {
    /// The weights that `bench`'s `train` program made for the usual rule.
    pub fn for_ties() -> Network {
        Network::new(include_bytes!("../../weights/tie.bin"), NoLine::Tie)
    }

    /// Those that it made for the rule by which the most boards win a game with no line.
    pub fn for_boards() -> Network {
        Network::new(include_bytes!("../../weights/boards.bin"), NoLine::Boards)
    }

    /// Reads weights that were trained for `no_line`.
    pub fn new(weights: &Weights, no_line: NoLine) -> Network {
        let weights = Vec::from_iter(weights.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        let rows = weights.as_chunks().0.as_chunks().0.iter().copied().map(Row).collect();
        Network { no_line, rows, vectors: Level::new() }
    }

    /// How well the mover stands, with no looking ahead.
    pub fn estimate(&self, position: Position) -> Score {
        self.start(&position, &mut { Sums::ZERO })
    }

    /// Fills in the sums of a position, and says how well the mover stands.
    pub(super) fn start(&self, position: &Position, sums: &mut Sums) -> Score {
        let changes = Changes::since_nothing(position);
        dispatch!(self.vectors, simd => self.judge(simd, position, &changes, &Sums::ZERO, sums))
    }

    /// The same, from the sums `before` some changes.
    #[inline(always)]
    pub(super) fn judge<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        changes: &Changes,
        before: &Sums,
        sums: &mut Sums,
    ) -> Score {
        self.update(simd, changes, before, sums);
        let total = self.output(simd, position, sums);
        let one = i32::from(HIDDEN_ONE).pow(2) * i32::from(OUTPUT_ONE);
        (total / (one / score::LOGIT)).clamp(-score::BEST_ESTIMATE, score::BEST_ESTIMATE)
    }

    #[inline(always)]
    fn update<S: Simd>(&self, simd: S, changes: &Changes, before: &Sums, sums: &mut Sums) {
        for side in 0..2 {
            for tile in 0..WIDTH / LANES / TILE {
                let load = |row: &Row| {
                    row.0.as_chunks::<TILE>().0[tile].map(|it| i16x32::simd_from(simd, it))
                };
                let weights = |&fact: &u16| load(&self.rows[inputs::as_seen_by(side, fact)]);
                let mut sum = load(&before.0[side]);
                for weights in changes.gained.iter().map(weights) {
                    (0..TILE).for_each(|it| sum[it] += weights[it]);
                }
                for weights in changes.lost.iter().map(weights) {
                    (0..TILE).for_each(|it| sum[it] -= weights[it]);
                }
                sums.0[side].0.as_chunks_mut().0[tile] = sum.map(Into::into);
            }
        }
    }

    #[inline(always)]
    fn output<S: Simd>(&self, simd: S, position: &Position, sums: &Sums) -> i32 {
        let load = |row: &Row, vector: usize| i16x32::simd_from(simd, row.0[vector]);
        let mut total = i32x16::splat(simd, 0);
        for view in 0..2 {
            let sums = &sums.0[position.mover() ^ view];
            let [one, other] = bias_rows(position, view).map(|row| &self.rows[row]);
            let weights = &self.rows[output_row(position, view)];
            for it in 0..WIDTH / LANES {
                let units =
                    (load(sums, it) + load(one, it) + load(other, it)).max(0).min(HIDDEN_ONE);
                total += (units * load(weights, it)).pairwise_dot_product(units);
            }
        }
        total.reduce_sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_vectors_give_the_same_estimates_as_the_narrowest() {
        let widest = Network::for_ties();
        let narrowest = Network { vectors: Level::baseline(), ..widest.clone() };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let next = |it: &Position| random.choice(it.moves()).map(|chosen| it.after(chosen));
            for position in std::iter::successors(Some(Position::START), next) {
                assert_eq!(widest.estimate(position), narrowest.estimate(position), "{position:?}");
            }
        }
    }
}
