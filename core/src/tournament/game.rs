//! The record that a tournament keeps of each game.

use super::results::{EntrantId, Pair};
use crate::series::{AnySeries, Ending};
use crate::{Mark, Outcome, RoomCode};

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is being played.
    UnderWay,
    /// It has a result.
    Decided {
        /// The result.
        outcome: Outcome,
        /// Whether the loser's clock ran out.
        on_time: bool,
    },
    /// It was stopped, and counts for nothing.
    CalledOff,
}

impl Progress {
    /// How far a match's one game has come.
    pub fn of(series: &AnySeries) -> Progress {
        let on_time = series.facts().extras.forfeit.is_some_and(|it| it.ending == Ending::Time);
        match series.outcome() {
            Some(outcome) => Progress::Decided { outcome, on_time },
            None if series.to_move().is_some() => Progress::UnderWay,
            None => Progress::CalledOff,
        }
    }
}

/// A tournament's record of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNote {
    /// Its room.
    pub room: RoomCode,
    /// Its players.
    pub pair: Pair,
    /// How far it has come.
    pub progress: Progress,
}

impl GameNote {
    /// The seat of one of its two players.
    pub fn seat_of(&self, id: EntrantId) -> Mark {
        if self.pair.x == id { Mark::X } else { Mark::O }
    }
}
