//! The record that a tournament keeps of each game.

use super::results::{EntrantId, Pair};
use crate::identity::RoomCode;
use crate::mark::Mark;
use crate::rules::Outcome;
use crate::series::{Ending, Series};

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is being played.
    UnderWay,
    /// It has a result.
    Decided {
        /// The result.
        outcome: Outcome,
        /// How it was lost, if not on the board.
        ending: Option<Ending>,
    },
    /// The host ended it, and it counts as a tie.
    Stopped,
    /// The tournament finished first, and it counts for nothing.
    CalledOff,
}

impl Progress {
    /// How far a match's one game has come.
    pub fn of(series: &Series) -> Progress {
        let ending = series.snapshot().current.forfeit.map(|forfeit| forfeit.ending);
        match series.outcome() {
            Some(outcome) => Progress::Decided { outcome, ending },
            None if series.to_move().is_some() => Progress::UnderWay,
            None => Progress::CalledOff,
        }
    }

    /// What it counts as in the standings.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Progress::Decided { outcome, .. } => Some(outcome),
            Progress::Stopped => Some(Outcome::Tie),
            Progress::UnderWay | Progress::CalledOff => None,
        }
    }

    /// How it was lost, if not on the board.
    pub fn ending(self) -> Option<Ending> {
        if let Progress::Decided { ending, .. } = self { ending } else { None }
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

    /// Whether an entrant is one of its two players.
    pub fn is_played_by(&self, id: EntrantId) -> bool {
        self.pair.x == id || self.pair.o == id
    }

    /// Whether one of its two players lost it in this way.
    pub(super) fn was_lost(&self, id: EntrantId, ending: Ending) -> bool {
        let outcome = Outcome::Win(self.seat_of(id).opponent());
        self.progress == Progress::Decided { outcome, ending: Some(ending) }
    }
}
