//! What is stored, as the hub sees it.

use std::ops::Deref;

use tictactoe_core::RoomCode;
use tictactoe_core::internal::AnyRoom;
use tictactoe_core::internal::tournament::{Pair, Tournament};

/// Milliseconds since 1970.
pub type UnixMillis = i64;

/// A value that is in the database. Only a commit or a read makes one, and it cannot be changed.
/// The hub's memory takes nothing else, so it cannot tell anybody of a change that is not stored.
pub struct Saved<T>(pub(super) T);

impl<T> Saved<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone)]
pub struct RoomRecord {
    pub room: AnyRoom,
    /// The room of the match that both players offered.
    pub next: Option<RoomCode>,
    pub origin: Option<Origin>,
    pub expires: UnixMillis,
    /// Where it was last stored, which spares a move the search by code.
    pub(super) row: i64,
}

/// The tournament that a room is a game of.
#[derive(Clone, Copy)]
pub struct Origin {
    pub tournament: RoomCode,
    pub round: u32,
    pub pair: Pair,
}

pub struct TournamentRecord {
    pub tournament: Tournament,
    pub expires: UnixMillis,
}

impl RoomRecord {
    pub fn new(room: AnyRoom, expires: UnixMillis) -> RoomRecord {
        RoomRecord { room, next: None, origin: None, expires, row: 0 }
    }

    /// It has no expiry of its own, and goes when its tournament does.
    pub fn tournament_game(room: AnyRoom, origin: Origin) -> RoomRecord {
        RoomRecord { origin: Some(origin), ..RoomRecord::new(room, UnixMillis::MAX) }
    }
}

impl Saved<RoomRecord> {
    pub fn note_renewal(&mut self, expires: &Saved<UnixMillis>) {
        self.0.expires = self.0.expires.max(expires.0);
    }
}
