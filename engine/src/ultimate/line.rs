//! The moves that the search is following, with the network's opinion of each position.

use fearless_simd::{Simd, dispatch};

use super::ending::certain_score;
use super::inputs::Changes;
use super::network::{Network, Sums};
use super::position::{Move, Position};
use super::score::Score;

/// No game has more moves.
pub const LONGEST: usize = 81;

/// A position on the line.
#[derive(Clone)]
pub struct Node {
    pub position: Position,
    /// How well the mover stands, with no looking ahead.
    pub score: Score,
    /// Whether that is the result of the game, and no estimate.
    pub is_certain: bool,
    sums: Sums,
}

/// The nodes, by their distance from the root: their ply. Each is changed where it lies, since
/// copying one that has just been written stalls the processor.
pub struct Line {
    network: Network,
    nodes: Vec<Node>,
    changes: Changes,
}

impl Line {
    pub fn new(network: Network) -> Line {
        let node =
            Node { position: Position::START, score: 0, is_certain: false, sums: Sums::ZERO };
        Line { network, nodes: vec![node; LONGEST + 1], changes: Changes::default() }
    }

    /// Makes `position` the root.
    pub fn start(&mut self, position: Position) {
        let root = &mut self.nodes[0];
        root.position = position;
        root.score = self.network.start(&position, &mut root.sums);
    }

    #[inline]
    pub fn at(&self, ply: usize) -> &Node {
        &self.nodes[ply]
    }

    /// Goes on from `ply` with a move, and returns its score with no looking ahead.
    #[inline]
    pub fn play(&mut self, ply: usize, candidate: Move) -> Score {
        dispatch!(self.network.vectors, simd => self.play_with(simd, ply, candidate))
    }

    /// All that it calls must be inlined, to be compiled with the instructions of `S`.
    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, ply: usize, candidate: Move) -> Score {
        let (earlier, later) = self.nodes.split_at_mut(ply + 1);
        let node = &earlier[ply];
        let child = &mut later[0];
        child.position = node.position;
        child.position.play(candidate);
        let certain = certain_score(&child.position, self.network.no_line, ply as i32 + 1);
        child.is_certain = certain.is_some();
        child.score = match certain {
            Some(score) => score,
            None => {
                self.changes.find(&node.position, &child.position, candidate.board());
                self.network.judge(
                    simd,
                    &child.position,
                    &self.changes,
                    &node.sums,
                    &mut child.sums,
                )
            }
        };
        -child.score
    }
}
