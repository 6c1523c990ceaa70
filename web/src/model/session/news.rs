//! What the session tells the screen.

use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{GamesPage, Reaction};
use tictactoe_core::series::Change;
use tictactoe_core::{Mark, Refusal};

use crate::model::status::Notice;
use crate::text;

pub enum News {
    /// The first sight of a room from this seat. `is_first` is false if it replaces another room,
    /// or the same room as a watcher saw it.
    Arrived {
        is_first: bool,
    },
    /// The room or the tournament has changed. These are the changes to the match.
    Changed(Vec<Change>),
    /// A lost connection is back.
    Reconnected,
    /// The connection was lost, or made at last.
    StatusChanged,
    Reacted(Mark, Reaction),
    /// The match moved on before the player's move could arrive.
    MoveLapsed,
    Games(GamesPage),
    /// A request was refused, and the session goes on.
    Refused(Refusal),
    /// There is no way in, so the session is over.
    TurnedAway(Refusal),
    /// A quick match's opponent has gone without a sign of life.
    Deserted,
    /// News of the board that has been opened in a tournament.
    OfBoard(Box<News>),
}

impl News {
    /// Updates a notice for the news that all of a session's screens word alike.
    pub fn update_notice(&self, notice: &mut Notice, now: Millis) {
        match self {
            News::Reconnected => notice.say_briefly(text::connected_again(), now),
            News::StatusChanged => notice.clear(),
            News::Refused(refusal) => notice.refuse(refusal),
            News::MoveLapsed => notice.alert(notice.text.clone().then(text::move_lapsed())),
            _ => {}
        }
    }
}
