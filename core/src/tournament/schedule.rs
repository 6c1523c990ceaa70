//! What a tournament's host controls.

use crate::protocol::Stage;
use crate::rules::Variant;
use crate::series::Settings;
use crate::{Fingerprint, RoomCode};

/// A tournament without its entrants and games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// Its code.
    pub code: RoomCode,
    /// The token that controls it.
    pub host: Fingerprint,
    /// Its game.
    pub variant: Variant,
    /// The time for each move.
    pub move_seconds: u32,
    /// How long it pairs players for.
    pub seconds: u32,
    /// How much of that has passed, in milliseconds.
    pub ms_used: u32,
    /// From 1, and one more each time it is played again.
    pub round: u32,
    /// Where it stands.
    pub stage: Stage,
    /// Whether newcomers may enter.
    pub entry_open: bool,
}

impl Schedule {
    /// The rules of each of its games.
    pub fn settings(&self) -> Settings {
        Settings { variant: self.variant, alternate: false, move_seconds: Some(self.move_seconds) }
    }

    /// How much longer it will pair players for.
    pub fn ms_left(&self) -> u32 {
        self.seconds.saturating_mul(1_000).saturating_sub(self.ms_used)
    }

    /// The schedule `ms` later. Time passes only while it is running.
    #[must_use]
    pub fn after(mut self, ms: u64) -> Schedule {
        if self.stage == Stage::Running {
            self.ms_used += u64::from(self.ms_left()).min(ms) as u32;
        }
        self
    }

    /// Starts the pairing, unless it has started already.
    #[must_use]
    pub fn started(self) -> Schedule {
        if self.stage == Stage::Lobby { Schedule { stage: Stage::Running, ..self } } else { self }
    }

    /// Ends the tournament, with no time left.
    #[must_use]
    pub fn finished(self) -> Schedule {
        Schedule { stage: Stage::Finished, ms_used: self.ms_used + self.ms_left(), ..self }
    }

    /// Makes it at least this long, unless it is over.
    #[must_use]
    pub fn lengthened(self, seconds: u32) -> Schedule {
        match self.stage {
            Stage::Lobby | Stage::Running => {
                Schedule { seconds: seconds.max(self.seconds), ..self }
            }
            Stage::Finished => self,
        }
    }

    /// Returns to the lobby for the next round, if `round` is the one that has finished.
    #[must_use]
    pub fn again(self, round: u32) -> Schedule {
        if self.stage != Stage::Finished || round != self.round {
            return self;
        }
        Schedule { round: round.saturating_add(1), stage: Stage::Lobby, ms_used: 0, ..self }
    }
}
