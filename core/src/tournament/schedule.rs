//! What a tournament's host controls.

use crate::protocol::{Format, Stage};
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
    /// How many heats a Swiss has. `None` makes it an arena.
    pub games_each: Option<u32>,
    /// How long an arena pairs players for.
    pub seconds: u32,
    /// How much of that the host has added in this round.
    pub added_seconds: u32,
    /// How much of the time has passed, in milliseconds.
    pub ms_used: u32,
    /// From 1, and one more each time it is played again.
    pub round: u32,
    /// Where it stands.
    pub stage: Stage,
    /// Whether newcomers may enter.
    pub entry_open: bool,
    /// Whether the host has stopped every clock and all pairing.
    pub is_paused: bool,
}

impl Schedule {
    /// The schedule of a new arena.
    pub fn new(
        code: RoomCode,
        host: Fingerprint,
        variant: Variant,
        move_seconds: u32,
        seconds: u32,
    ) -> Schedule {
        Schedule {
            code,
            host,
            variant,
            move_seconds,
            games_each: None,
            seconds,
            added_seconds: 0,
            ms_used: 0,
            round: 1,
            stage: Stage::Lobby,
            entry_open: true,
            is_paused: false,
        }
    }

    /// How it pairs its entrants.
    pub fn format(&self) -> Format {
        if self.games_each.is_some() { Format::Swiss } else { Format::Arena }
    }

    /// Whether it has started, and is neither paused nor over.
    pub fn is_in_play(&self) -> bool {
        self.stage == Stage::Running && !self.is_paused
    }

    /// The rules of each of its games.
    pub fn settings(&self) -> Settings {
        Settings { variant: self.variant, alternate: false, move_seconds: Some(self.move_seconds) }
    }

    /// How much longer it will pair players for.
    pub fn ms_left(&self) -> u32 {
        self.seconds.saturating_mul(1_000).saturating_sub(self.ms_used)
    }

    /// The schedule `ms` later. Time passes only in an arena that is in play.
    #[must_use]
    pub fn after(mut self, ms: u64) -> Schedule {
        if self.is_in_play() && self.games_each.is_none() {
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
        let ms_used = self.ms_used + self.ms_left();
        Schedule { stage: Stage::Finished, ms_used, is_paused: false, ..self }
    }

    /// Pauses it or lets it go on, unless it is over.
    #[must_use]
    pub fn paused(self, is_paused: bool) -> Schedule {
        Schedule { is_paused: is_paused && self.stage != Stage::Finished, ..self }
    }

    /// Makes it at least this long, unless it is over.
    #[must_use]
    pub fn lengthened(self, seconds: u32) -> Schedule {
        if self.stage == Stage::Finished || seconds <= self.seconds {
            return self;
        }
        let added_seconds = self.added_seconds.saturating_add(seconds - self.seconds);
        Schedule { seconds, added_seconds, ..self }
    }

    /// Returns to the lobby as it was first made, if `round` is the one that has finished.
    #[must_use]
    pub fn again(self, round: u32) -> Schedule {
        if self.stage != Stage::Finished || round != self.round {
            return self;
        }
        let seconds = self.seconds.saturating_sub(self.added_seconds);
        let first = Schedule::new(self.code, self.host, self.variant, self.move_seconds, seconds);
        Schedule { round: round.saturating_add(1), games_each: self.games_each, ..first }
    }
}
