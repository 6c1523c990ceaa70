//! A whole room, seen from one connection.

use crate::identity::RoomCode;
use crate::mark::{Mark, PerMark};
use crate::series::{Change, Phase, Series};

/// A room as one connection sees it. A state that was parsed has been replayed through the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The room's code.
    pub room: RoomCode,
    /// The receiver's seat; `None` for a watcher.
    pub you: Option<Mark>,
    /// The match.
    pub series: Series,
    /// Whether each seat has a live connection.
    pub online: PerMark<bool>,
    /// What remained of the move's time when this was sent, if the game has a clock.
    pub ms_left: Option<u32>,
    /// What remained of each side's time, if the clock is for the whole game.
    pub ms_each: Option<PerMark<u32>>,
    /// When the latest game with a result ended, in seconds since 1970, if the relay knows.
    pub result_date: Option<u32>,
    /// Whether the clock has yet to start, until both players are present.
    pub is_clock_held: bool,
    /// The room of the new match that the players agreed on.
    pub next: Option<RoomCode>,
    /// The room's link, where the relay knows its own public address.
    pub invite: Option<String>,
}

impl State {
    /// A watcher's view of a match, with no clock running, no successor and no link.
    pub fn new(room: RoomCode, series: Series, online: PerMark<bool>) -> State {
        let clock = series.settings().clock.filter(|clock| clock.for_game().is_some());
        let ms_each = clock.map(|clock| PerMark::from_fn(|_| clock.first_ms()));
        State {
            room,
            you: None,
            series,
            online,
            ms_left: None,
            ms_each,
            result_date: None,
            is_clock_held: false,
            next: None,
            invite: None,
        }
    }

    /// Whether the receiver is to move.
    pub fn is_your_turn(&self) -> bool {
        self.you.is_some() && self.series.to_move() == self.you
    }

    /// A player other than the receiver who has no connection, unless the match has ended.
    pub fn away(&self) -> Option<Mark> {
        if self.series.phase() == Phase::Ended {
            return None;
        }
        let is_other = |&mark: &Mark| self.series.name(mark).is_some() && self.you != Some(mark);
        Mark::BOTH.into_iter().filter(is_other).find(|&mark| !self.online[mark])
    }

    /// What has happened since an earlier state, in order. An earlier state of another room is
    /// ignored.
    pub fn changes_since(&self, before: Option<&State>) -> Vec<Change> {
        let before = before.filter(|before| before.room == self.room);
        let mut changes = self.series.changes_since(before.map(|before| &before.series));
        let was_away = before.and_then(State::away);
        if was_away != self.away() {
            let is_back = |&mark: &Mark| self.online[mark] && self.series.phase() != Phase::Ended;
            changes.extend(was_away.filter(is_back).map(Change::Returned));
            changes.extend(self.away().map(Change::Left));
        }
        changes
    }
}
