//! Decides which lines are searched less deep, or not at all. The figures were tuned by self-play.

use super::position::Position;
use super::score::{self, Score};

/// A position is not searched if it leads by this much for each move of depth left but the last.
const SAFE_LEAD: Score = 22;
/// Nor if it trails by this much for each move of depth left, and for two more.
const HOPELESS_GAP: Score = 70;
/// A move is searched one move less deep for each multiple of this by which its estimate is below
/// alpha.
const SHORTFALL: Score = 42;

/// The alpha-beta bounds, the depth left to search, and the distance from the root.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
}

impl Window {
    /// The window of the opponent's reply, in which the mover's upper bound is `beta`.
    #[inline]
    pub fn reply(self, beta: Score, reduction: i32) -> Window {
        Window {
            alpha: -beta,
            beta: -self.alpha,
            depth: self.depth - 1 - reduction,
            ply: self.ply + 1,
        }
    }

    /// A score to use in place of a search, if the `estimate` is so far out that one would hardly matter.
    #[inline]
    pub fn cut_short(self, position: &Position, estimate: Score) -> Option<Score> {
        let Window { alpha, beta, depth, .. } = self;
        if beta - alpha > 1 || score::is_proved(alpha) || score::is_proved(beta) {
            return None;
        }
        // Estimates swing more as boards close.
        let widened = |margin: Score| margin * (2 + position.closed().count_ones() as i32) / 2;
        if estimate >= beta + widened(SAFE_LEAD * (depth - 1)) {
            Some(estimate.midpoint(beta))
        } else if estimate <= alpha - widened(HOPELESS_GAP * (depth + 2)) {
            Some(estimate.midpoint(alpha))
        } else {
            None
        }
    }

    /// How much less deep to look at a move that has this `estimate`, and so many `rivals` before it.
    #[inline]
    pub fn reduction(self, estimate: Score, rivals: usize) -> i32 {
        if self.depth < 3 {
            return 0;
        }
        let for_rank = (self.depth.ilog2() * (rivals + 1).ilog2()).div_ceil(2) as i32;
        let for_estimate = ((self.alpha - estimate) / SHORTFALL).clamp(0, 4);
        (for_rank + for_estimate).min(self.depth - 2)
    }
}
