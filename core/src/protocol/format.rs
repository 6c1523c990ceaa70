//! How a tournament pairs its entrants.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::rules::Variant;
use crate::series::Clock;

/// What the slowest pair of a class is taken to need for a move, if the clock lets them.
const SLOW_MOVE_SECONDS: u32 = 15;
const BETWEEN_GAMES_SECONDS: u32 = 15;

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

    /// About how many minutes a class needs. Everybody waits for the slowest game: of each heat in a
    /// Swiss, and at the end in an arena.
    pub fn expected_minutes(self, variant: Variant, clock: Clock) -> u32 {
        let moves = match variant {
            Variant::Classic => 9,
            Variant::Vanishing => 30,
            Variant::Ultimate => 60,
        };
        let slowest = match clock {
            Clock::Move(seconds) => moves * (seconds / 2).min(SLOW_MOVE_SECONDS),
            Clock::Game(it) => {
                (2 * it.seconds + moves * it.increment).min(moves * SLOW_MOVE_SECONDS)
            }
        };
        let seconds = match self {
            Format::Arena { seconds } => seconds.saturating_add(slowest),
            Format::Swiss { games_each } => {
                games_each.saturating_mul(slowest + BETWEEN_GAMES_SECONDS)
            }
        };
        seconds.div_ceil(60)
    }

    /// Whether it is a Swiss.
    pub fn is_swiss(self) -> bool {
        matches!(self, Format::Swiss { .. })
    }
}
