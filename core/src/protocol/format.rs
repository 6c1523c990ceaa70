//! How a tournament pairs its entrants.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// How a tournament pairs its entrants, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(tag = "format", rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// Whoever is free plays, until the time is up.
    Arena {
        /// How long it pairs players for.
        seconds: u32,
    },
    /// Everybody plays the same number of games, in step.
    Swiss {
        /// That number.
        games_each: u32,
    },
}

impl Format {
    /// Reads the two values that messages and the database have. Only a Swiss has `games_each`.
    pub fn from_parts(seconds: u32, games_each: Option<u32>) -> Format {
        games_each.map_or(Format::Arena { seconds }, |games_each| Format::Swiss { games_each })
    }

    /// The reverse of [`Format::from_parts`]. A Swiss has 0 seconds.
    pub fn parts(self) -> (u32, Option<u32>) {
        match self {
            Format::Arena { seconds } => (seconds, None),
            Format::Swiss { games_each } => (0, Some(games_each)),
        }
    }

    /// Whether it is a Swiss.
    pub fn is_swiss(self) -> bool {
        matches!(self, Format::Swiss { .. })
    }
}
