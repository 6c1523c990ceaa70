//! What a tournament's host controls.

use crate::identity::{Fingerprint, RoomCode};
use crate::protocol::{Format, Stage};
use crate::rules::Variant;
use crate::series::{Clock, Settings};

/// A tournament without its entrants and games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// Its code.
    pub code: RoomCode,
    /// The token that controls it.
    pub host: Fingerprint,
    /// Its game.
    pub variant: Variant,
    /// The clock of its games.
    pub clock: Clock,
    /// How it pairs its entrants.
    pub format: Format,
    /// How much of an arena's length the host has added in this round.
    pub added_seconds: u32,
    /// How much of an arena's length has passed, in milliseconds.
    pub ms_used: u32,
    /// From 1, and one more each time it is played again.
    pub round: u32,
    /// When this round started, in seconds since 1970.
    pub date: Option<u32>,
    /// How often a name has been changed or taken away.
    pub name_changes: u32,
    /// Where it stands.
    pub stage: Stage,
    /// Whether newcomers may enter.
    pub entry_open: bool,
    /// Whether the host has stopped every clock and all pairing.
    pub is_paused: bool,
}

impl Schedule {
    /// The schedule of a new tournament.
    pub fn new(
        code: RoomCode,
        host: Fingerprint,
        variant: Variant,
        clock: Clock,
        format: Format,
    ) -> Schedule {
        Schedule {
            code,
            host,
            variant,
            clock,
            format,
            added_seconds: 0,
            ms_used: 0,
            round: 1,
            date: None,
            name_changes: 0,
            stage: Stage::Lobby,
            entry_open: true,
            is_paused: false,
        }
    }

    /// Whether it has started, and is neither paused nor over.
    pub fn is_in_play(&self) -> bool {
        self.stage == Stage::Running && !self.is_paused
    }

    /// Whether it has a round that has finished, and so is kept for longer.
    pub fn is_club(&self) -> bool {
        self.round > 1 || self.stage == Stage::Finished
    }

    /// The rules of each of its games.
    pub fn settings(&self) -> Settings {
        Settings { variant: self.variant, alternate: false, clock: Some(self.clock) }
    }

    /// How much longer an arena will pair players for.
    pub fn ms_left(&self) -> u32 {
        match self.format {
            Format::Arena { seconds } => seconds.saturating_mul(1_000).saturating_sub(self.ms_used),
            Format::Swiss { .. } => 0,
        }
    }

    /// The schedule `ms` later. Time passes only in an arena that is in play.
    #[must_use]
    pub fn after(mut self, ms: u64) -> Schedule {
        if self.is_in_play() {
            self.ms_used += u64::from(self.ms_left()).min(ms) as u32;
        }
        self
    }

    /// Starts the pairing, unless it has started already.
    #[must_use]
    pub fn started(self, date: u32) -> Schedule {
        if self.stage == Stage::Lobby {
            Schedule { stage: Stage::Running, date: Some(date), ..self }
        } else {
            self
        }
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

    /// Makes an arena at least this long, unless it is over.
    #[must_use]
    pub fn lengthened(self, seconds: u32) -> Schedule {
        let Format::Arena { seconds: before } = self.format else { return self };
        if self.stage == Stage::Finished || seconds <= before {
            return self;
        }
        let added_seconds = self.added_seconds.saturating_add(seconds - before);
        Schedule { format: Format::Arena { seconds }, added_seconds, ..self }
    }

    /// Returns to the lobby as it was first made, if `round` is the one that has finished.
    #[must_use]
    pub fn again(self, round: u32) -> Schedule {
        if self.stage != Stage::Finished || round != self.round {
            return self;
        }
        let mut format = self.format;
        if let Format::Arena { seconds } = &mut format {
            *seconds = seconds.saturating_sub(self.added_seconds);
        }
        let first = Schedule::new(self.code, self.host, self.variant, self.clock, format);
        Schedule { round: round.saturating_add(1), name_changes: self.name_changes, ..first }
    }
}
