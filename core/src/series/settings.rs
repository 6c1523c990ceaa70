//! What is fixed when a match is made.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::rules::Variant;

/// However long a move may take, its warning comes no earlier than this before the end.
const LONGEST_WARNING_MS: u64 = 10_000;

/// The rules of one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The game.
    pub variant: Variant,
    /// Whether O opens the even-numbered games.
    pub alternate: bool,
    /// The time for each move, if there is a clock.
    pub move_seconds: Option<u32>,
}

impl Settings {
    /// What a clock can be set to.
    pub const MOVE_SECONDS: RangeInclusive<u32> = 1..=3_600;

    /// A game with no clock, opened as that game usually is.
    pub fn usual(variant: Variant) -> Settings {
        Settings { variant, alternate: variant.alternates_by_default(), move_seconds: None }
    }

    /// Whether a client of protocol 1 can play it.
    pub fn is_plain(self) -> bool {
        self.variant == Variant::Classic && self.move_seconds.is_none()
    }

    /// The time for each move in milliseconds, if there is a clock.
    pub fn move_ms(self) -> Option<u64> {
        self.move_seconds.map(|seconds| u64::from(seconds) * 1_000)
    }

    /// How many milliseconds are left of a move when its player is warned.
    pub fn warning_ms(self) -> Option<u64> {
        self.move_ms().map(|allowed| (allowed / 2).min(LONGEST_WARNING_MS))
    }

    /// The settings of a new match of `variant` between the same players.
    #[must_use]
    pub fn followed_by(self, variant: Variant) -> Settings {
        let alternate =
            self.alternate || (variant != self.variant && variant.alternates_by_default());
        Settings { variant, alternate, ..self }
    }
}
