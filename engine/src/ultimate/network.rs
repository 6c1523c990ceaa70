//! Judges a position with one hidden layer, in whole numbers.
//!
//! Each true fact adds its row of weights to two sums, one as each side sees it. A move changes
//! few facts, so the search updates the sums and never starts them afresh. To judge, a bias is
//! added, and each unit is clamped, squared and weighted. The bias and those last weights depend
//! on the board that the next move must go in.

use arrayvec::ArrayVec;
use wide::{i16x8, i32x4};

use super::inputs::{self, DESTINATIONS, FACTS};
use super::position::{Move, Position};
use super::score::{self, Score};
use crate::grid;

/// The hidden units in each side's view.
pub const WIDTH: usize = 128;
/// The rows for facts, which come first.
const FACT_ROWS: usize = 2 * 9 * FACTS;
/// All rows: those for facts, and then two of biases and two of outputs for each destination.
pub const ROWS: usize = FACT_ROWS + 4 * DESTINATIONS;
/// What stands for 1.0 in a fact's weight or a bias.
pub const HIDDEN_ONE: i16 = 255;
/// What stands for 1.0 in an output weight. These stay under 2.0, so that no product overflows.
pub const OUTPUT_ONE: i16 = 64;

/// In wasm these are vectors only if the build enables `simd128`.
type Row = [i16x8; WIDTH / 8];
/// Facts, each as its row in the view of side 0 and of side 1.
type Facts = ArrayVec<[u16; 2], FACT_ROWS>;

/// The row of a fact about the viewer (`whose` is 0) or their opponent (1).
#[inline]
pub fn fact_row(whose: usize, board: usize, fact: usize) -> usize {
    (whose * 9 + board) * FACTS + fact
}

/// The row of biases for the view of the mover (`view` is 0) or their opponent (1).
#[inline]
pub fn bias_row(destination: usize, view: usize) -> usize {
    FACT_ROWS + 2 * destination + view
}

/// The row of output weights for that view. These rows come last.
#[inline]
pub fn output_row(destination: usize, view: usize) -> usize {
    bias_row(destination, view) + 2 * DESTINATIONS
}

/// The weights.
#[derive(Clone)]
pub struct Network {
    rows: Vec<Row>,
}

/// A position, with the sums of its facts as each side sees them.
#[derive(Clone)]
pub(super) struct Node {
    pub position: Position,
    sums: [Row; 2],
}

impl Network {
    /// The weights that `bench`'s `train` program made.
    pub fn trained() -> Network {
        Network::from_bytes(include_bytes!("network.bin"))
    }

    /// Reads row after row of little-endian 16-bit weights.
    pub fn from_bytes(bytes: &[u8; ROWS * WIDTH * 2]) -> Network {
        let weights: Vec<i16> =
            bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        let vectors: Vec<i16x8> = weights.as_chunks().0.iter().copied().map(i16x8::new).collect();
        Network { rows: vectors.as_chunks().0.to_vec() }
    }

    /// How well the mover stands, with no looking ahead.
    pub fn estimate(&self, position: Position) -> Score {
        self.judge(&self.node(position))
    }

    pub(super) fn node(&self, position: Position) -> Node {
        let mut facts = Facts::new();
        for board in 0..9 {
            for side in 0..2 {
                list(&mut facts, side, board, inputs::facts(&position, side, board));
            }
        }
        let nothing = Row::default();
        Node { position, sums: [0, 1].map(|viewer| self.update(&nothing, viewer, &facts, &[])) }
    }

    #[inline(always)]
    pub(super) fn after(&self, node: &Node, chosen: Move) -> Node {
        let before = &node.position;
        let position = node.position.after(chosen);
        let mut gained = Facts::new();
        let mut lost = Facts::new();
        // A board that closes can make any other board decide the game.
        let has_closed = position.closed() != before.closed();
        let changed = if has_closed { grid::ALL } else { 1 << chosen.board() };
        for board in grid::members(changed) {
            for side in 0..2 {
                let old = inputs::facts(before, side, board);
                let new = inputs::facts(&position, side, board);
                list(&mut gained, side, board, new & !old);
                list(&mut lost, side, board, old & !new);
            }
        }
        let update = |viewer: usize| self.update(&node.sums[viewer], viewer, &gained, &lost);
        Node { position, sums: [update(0), update(1)] }
    }

    /// How well the mover stands.
    #[inline]
    pub(super) fn judge(&self, node: &Node) -> Score {
        let destination = inputs::destination(&node.position);
        let mut total = 0;
        for view in 0..2 {
            let sums = &node.sums[node.position.mover() ^ view];
            let biases = &self.rows[bias_row(destination, view)];
            total += output(sums, biases, &self.rows[output_row(destination, view)]);
        }
        let one = i32::from(HIDDEN_ONE).pow(2) * i32::from(OUTPUT_ONE);
        (total / (one / score::LOGIT)).clamp(-score::BEST_ESTIMATE, score::BEST_ESTIMATE)
    }

    #[inline(always)]
    fn update(&self, sums: &Row, viewer: usize, gained: &[[u16; 2]], lost: &[[u16; 2]]) -> Row {
        let row = |fact: &[u16; 2]| &self.rows[usize::from(fact[viewer])];
        let mut sums = *sums;
        for weights in gained.iter().map(row) {
            sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += weight);
        }
        for weights in lost.iter().map(row) {
            sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum -= weight);
        }
        sums
    }
}

#[inline]
fn list(facts: &mut Facts, side: usize, board: usize, bits: u32) {
    for fact in grid::members(bits) {
        facts.push([side, side ^ 1].map(|whose| fact_row(whose, board, fact) as u16));
    }
}

#[inline]
fn output(sums: &Row, biases: &Row, weights: &Row) -> i32 {
    let mut total = i32x4::ZERO;
    for ((&sum, &bias), &weight) in sums.iter().zip(biases).zip(weights) {
        let active = (sum + bias).max(i16x8::ZERO).min(i16x8::splat(HIDDEN_ONE));
        total += (active * weight).dot(active);
    }
    total.reduce_add()
}
