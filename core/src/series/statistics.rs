//! One player's score in a match.

/// One player's side of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics {
    /// The games that were started.
    pub games: u32,
    /// The games that this player won.
    pub wins: u32,
    /// The games that they lost.
    pub losses: u32,
    /// The games that were tied.
    pub ties: u32,
}
