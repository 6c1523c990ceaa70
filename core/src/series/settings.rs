//! What is fixed when a match is made.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::rules::Variant;

/// The most time that can be left on the clock when its player is warned.
const LONGEST_WARNING_MS: u64 = 10_000;

/// The rules of one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The game.
    #[serde(skip_serializing_if = "is_classic")]
    pub variant: Variant,
    /// Whether O opens the even-numbered games.
    pub alternate: bool,
    /// The time for each move, if there is a clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_seconds: Option<u32>,
}

impl Settings {
    /// What a clock can be set to.
    pub const MOVE_SECONDS: RangeInclusive<u32> = 1..=3_600;

    /// The default settings for a game: no clock, and [its usual
    /// opener](Variant::alternates_by_default).
    pub fn usual(variant: Variant) -> Settings {
        Settings { variant, alternate: variant.alternates_by_default(), move_seconds: None }
    }

    /// Sets whether O opens the even-numbered games.
    #[must_use]
    pub fn alternating(self, alternate: bool) -> Settings {
        Settings { alternate, ..self }
    }

    /// Sets the time for each move, or with `None` takes the clock away.
    #[must_use]
    pub fn with_clock(self, move_seconds: Option<u32>) -> Settings {
        Settings { move_seconds, ..self }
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

    pub(crate) fn nearest_clock(seconds: u32) -> u32 {
        seconds.clamp(*Settings::MOVE_SECONDS.start(), *Settings::MOVE_SECONDS.end())
    }
}

fn is_classic(variant: &Variant) -> bool {
    *variant == Variant::Classic
}
