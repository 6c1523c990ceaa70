//! What is fixed when a match is made.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use crate::rules::Variant;

/// The rules of one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The game.
    #[serde(skip_serializing_if = "is_classic")]
    pub variant: Variant,
    /// Whether O opens the even-numbered games.
    pub alternate: bool,
    /// The clock, if there is one.
    #[serde(flatten)]
    pub clock: Option<Clock>,
}

impl Settings {
    /// The default settings for a game: no clock, and [its usual
    /// opener](Variant::alternates_by_default).
    pub fn usual(variant: Variant) -> Settings {
        Settings { variant, alternate: variant.alternates_by_default(), clock: None }
    }

    /// Sets whether O opens the even-numbered games.
    #[must_use]
    pub fn alternating(self, alternate: bool) -> Settings {
        Settings { alternate, ..self }
    }

    /// Sets the clock, or with `None` takes it away.
    #[must_use]
    pub fn with_clock(self, clock: Option<Clock>) -> Settings {
        Settings { clock, ..self }
    }

    /// The settings of a new match of `variant` between the same players.
    #[must_use]
    pub fn followed_by(self, variant: Variant) -> Settings {
        let alternate =
            self.alternate || (variant != self.variant && variant.alternates_by_default());
        Settings { variant, alternate, ..self }
    }
}

fn is_classic(variant: &Variant) -> bool {
    *variant == Variant::Classic
}
