//! Each open connection, and where it is.

use foldhash::HashMap;
use tictactoe_core::tournament::EntrantId;
use tictactoe_core::{Mark, RoomCode};

use crate::address::Address;
use crate::hub::messages::ConnectionId;

/// The most connections with one token: a few tabs, and dead sockets that have not yet timed out.
pub const CONNECTIONS_PER_TOKEN: usize = 8;

/// What a connection is to a tournament.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Host,
    Entrant(EntrantId),
    Watcher,
}

/// Where an opening puts a connection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    /// With a seat, or with none for a watcher.
    Room(RoomCode, Option<Mark>),
    Tournament(RoomCode, Role),
    Lobby,
    /// Nowhere yet: the waiter in this room is to be heard from first.
    Held(RoomCode),
}

impl Location {
    pub fn code(self) -> Option<RoomCode> {
        match self {
            Location::Room(code, _) | Location::Tournament(code, _) => Some(code),
            Location::Lobby | Location::Held(_) => None,
        }
    }

    pub fn is_watching(self) -> bool {
        matches!(self, Location::Room(_, None) | Location::Tournament(_, Role::Watcher))
    }
}

#[derive(Clone, Copy)]
pub struct Connection {
    pub id: ConnectionId,
    pub address: Address,
    /// The room that it is in. For an entrant, that is the room of their latest game.
    pub room: Option<RoomCode>,
    pub tournament: Option<(RoomCode, Role)>,
    pub is_stalled: bool,
    /// Whether it has said that its screen is out of sight.
    pub is_hidden: bool,
}

#[derive(Default)]
pub struct Connections {
    by_id: HashMap<ConnectionId, Connection>,
}

impl Connections {
    pub fn add(&mut self, id: ConnectionId, address: Address) {
        let connection = Connection {
            id,
            address,
            room: None,
            tournament: None,
            is_stalled: false,
            is_hidden: false,
        };
        self.by_id.insert(id, connection);
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        self.by_id.remove(&id)
    }

    pub fn get(&self, id: ConnectionId) -> Option<Connection> {
        self.by_id.get(&id).copied()
    }

    pub fn update(&mut self, id: ConnectionId, change: impl FnOnce(&mut Connection)) {
        if let Some(connection) = self.by_id.get_mut(&id) {
            change(connection);
        }
    }
}
