//! What a position is worth when both sides play their best.

/// Where a move leads for the player who makes it, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The opponent can force a win.
    Loses,
    /// Neither side can force a win.
    Ties,
    /// The player can force a win.
    Wins,
}
