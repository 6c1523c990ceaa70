//! What a transaction has to announce once it is committed.

use tictactoe_core::{Refusal, RoomCode};

use super::messages::ConnectionId;
use crate::store::RoomRecord;

/// Writes, and the announcements that wait for them.
pub type Transaction = crate::store::Transaction<Announcement>;

/// Something to announce that is true only if the writes before it are committed. It names a room
/// and carries no state, which is read from memory after the commit.
pub enum Announcement {
    /// Everybody in the room gets its state. For `asker`, that answers their request.
    Changed { room: RoomCode, asker: Option<ConnectionId> },
    /// The request was a repeat, so only its sender gets the state.
    Unchanged { room: RoomCode, asker: ConnectionId },
    /// The request was refused, perhaps because of an earlier move in the same transaction.
    Refused { asker: ConnectionId, refusal: Refusal },
    /// The room's second seat was taken, so its first player has stopped waiting.
    Started(RoomCode),
}

impl Transaction {
    /// Saves a change to a match that nobody in its room asked for, and has them all told.
    pub fn save_and_announce(&mut self, record: RoomRecord) {
        let room = record.room.code();
        self.save_match(record);
        self.notify(Announcement::Changed { room, asker: None });
    }
}
