//! What a transaction has to announce once it is committed.

use tictactoe_core::tournament::Waiting;
use tictactoe_core::{Reason, Refusal, RoomCode};

use super::messages::ConnectionId;
use super::parts::{Location, Role};
use crate::store::RoomRecord;

/// Writes, and the announcements that wait for them.
pub type Transaction = crate::store::Transaction<Announcement>;

/// Something to do or to tell connections once the writes before it are committed. It carries no state of
/// a room: that is read from memory after the commit, so nothing unsaved can be sent.
pub enum Announcement {
    /// Everybody in the room gets its state. For `asker`, that answers their request.
    Changed { room: RoomCode, asker: Option<ConnectionId> },
    /// The request was a repeat, so only its sender gets the state.
    Unchanged { room: RoomCode, asker: ConnectionId },
    /// The request was refused, perhaps because of an earlier one in the same transaction. So if
    /// that fails, its sender is told of the failure instead.
    Refused { asker: ConnectionId, refusal: Refusal },
    /// The room's second seat was taken, so its first player has stopped waiting.
    Started(RoomCode),
    /// An opening has made its sender a place.
    Entered { asker: ConnectionId, location: Location },
    /// An order has been carried out, so its sender gets the tournament.
    OrderDone { asker: ConnectionId, tournament: RoomCode, role: Role },
    /// A tournament has looked at who is waiting. `limit` is what kept games from starting.
    Ticked { tournament: RoomCode, waiting: Box<Waiting>, limit: Option<Reason> },
}

impl Announcement {
    /// Returns the connection whose request it answers.
    pub fn asker(&self) -> Option<ConnectionId> {
        match *self {
            Announcement::Changed { asker, .. } => asker,
            Announcement::Unchanged { asker, .. }
            | Announcement::Refused { asker, .. }
            | Announcement::Entered { asker, .. }
            | Announcement::OrderDone { asker, .. } => Some(asker),
            Announcement::Started(_) | Announcement::Ticked { .. } => None,
        }
    }
}

impl Transaction {
    /// Saves a change to a match that nobody in its room asked for, and has them all told.
    pub fn save_and_announce(&mut self, record: RoomRecord) {
        let room = record.room.code();
        self.save_match(record);
        self.announce(Announcement::Changed { room, asker: None });
    }
}
