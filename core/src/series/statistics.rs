//! The six figures that a player is shown when a match ends.

use std::fmt;

/// One player's side of a match. It displays as six lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics<'a> {
    /// The player.
    pub name: &'a str,
    /// Whoever made the match's latest move.
    pub last_move_by: Option<&'a str>,
    /// The games that were started.
    pub games: u32,
    /// The games that this player won.
    pub wins: u32,
    /// The games that they lost.
    pub losses: u32,
    /// The games that were tied.
    pub ties: u32,
}

impl Statistics<'_> {
    /// Whether the last game was started and has no result.
    pub fn has_unfinished_game(&self) -> bool {
        u64::from(self.wins) + u64::from(self.losses) + u64::from(self.ties) < self.games.into()
    }

    /// The labels and values, in the order they are shown.
    pub fn lines(&self) -> [(&'static str, String); 6] {
        [
            ("Player", self.name.to_owned()),
            ("Last move by", self.last_move_by.unwrap_or("nobody yet").to_owned()),
            ("Games played", self.games.to_string()),
            ("Wins", self.wins.to_string()),
            ("Losses", self.losses.to_string()),
            ("Ties", self.ties.to_string()),
        ]
    }
}

impl fmt::Display for Statistics<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().iter().try_for_each(|(label, value)| writeln!(f, "{label}: {value}"))
    }
}
