//! The `state` message of a plain room.

use crate::protocol;
use crate::rules::AnyGame;
use crate::{Mark, PerMark, RoomCode, Series};

/// A room as one connection sees it. A state that was parsed has been replayed through the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// The room's code.
    pub room: RoomCode,
    /// The receiver's seat; `None` for a watcher.
    pub you: Option<Mark>,
    /// The match.
    pub series: Series,
    /// Whether each seat has a live connection.
    pub online: PerMark<bool>,
    /// The room's link, where the relay knows its own public address.
    pub invite: Option<String>,
}

impl State {
    /// The message as it is sent.
    pub fn to_json(&self) -> String {
        self.clone().to_json_for_each()(self.you)
    }

    /// Gives a function that writes the message for each receiver, since those differ only in `you`.
    pub fn to_json_for_each(self) -> impl Fn(Option<Mark>) -> String {
        let state = self.series.convert(|game| Some(AnyGame::Classic(game))).map(|series| {
            protocol::State {
                invite: self.invite,
                ..protocol::State::new(self.room, series, self.online)
            }
        });
        move |you| state.as_ref().map(|state| state.to_protocol_1_json(you)).unwrap_or_default()
    }

    /// Converts a state, if its game is classic.
    pub(crate) fn of(state: protocol::State) -> Option<State> {
        let protocol::State { room, you, series, online, invite, .. } = state;
        Some(State { room, you, series: series.convert(AnyGame::classic)?, online, invite })
    }
}
