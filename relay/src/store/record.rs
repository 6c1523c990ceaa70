//! What is stored, as the hub sees it.

use std::ops::Deref;

use tictactoe_core::series::Room;
use tictactoe_core::tournament::{GameNote, Pair, Progress, Tournament, Update};
use tictactoe_core::{PerMark, RoomCode};

/// Milliseconds since 1970.
pub type UnixMillis = i64;

/// A value that is in the database. Only a commit or a read hands one out, and outside the store
/// it can be neither made nor changed.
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
    pub room: Room,
    /// The room of the match that both players offered.
    pub next: Option<RoomCode>,
    pub origin: Option<Origin>,
    /// Whether the game's clock waits: for both players to be present, or in a tournament for its
    /// host to end a pause.
    pub is_clock_held: bool,
    pub expires: UnixMillis,
    /// Its row id, which spares a move the search by code. Without one, the whole room is written.
    pub(super) row: Option<i64>,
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
    /// Makes a record that gets its expiry when it is committed. `present` is who is in the room.
    pub fn new(room: Room, present: PerMark<bool>) -> RoomRecord {
        let is_clock_held = room.series().clock_must_wait(present);
        RoomRecord { room, is_clock_held, next: None, origin: None, expires: 0, row: None }
    }

    /// Whether its clock is held until both players are present.
    pub fn waits_for_players(&self) -> bool {
        self.is_clock_held && self.origin.is_none()
    }

    /// Returns the update that gives its tournament this game's result, if it has both.
    pub fn result(&self) -> Option<Update> {
        let progress = Progress::of(self.room.series());
        let game = GameNote { room: self.room.code(), pair: self.origin?.pair, progress };
        (progress != Progress::UnderWay).then_some(Update::GameEnded(game))
    }

    /// Makes the record of a tournament's game, which expires only with its tournament.
    pub fn tournament_game(room: Room, origin: Origin) -> RoomRecord {
        RoomRecord {
            origin: Some(origin),
            expires: UnixMillis::MAX,
            ..RoomRecord::new(room, PerMark::default())
        }
    }
}

impl Saved<RoomRecord> {
    pub fn note_renewal(&mut self, expires: &Saved<UnixMillis>) {
        self.0.expires = self.0.expires.max(expires.0);
    }
}
