//! What a move is worth when both sides play their best.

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

/// A verdict, and how soon. Moves are counted for both sides, from that one to the last of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    /// The opponent can force a win in this many moves.
    LosesIn(usize),
    /// Neither side can force a win.
    Ties,
    /// The mover can force a win in this many moves.
    WinsIn(usize),
}

impl Forecast {
    /// A number for ranking moves. Higher is better for the mover: a sooner win, or a later loss.
    pub fn merit(self) -> isize {
        match self {
            Forecast::LosesIn(moves) => isize::MIN + moves as isize,
            Forecast::Ties => 0,
            Forecast::WinsIn(moves) => isize::MAX - moves as isize,
        }
    }
}
