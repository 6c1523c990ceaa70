//! What goes into the hub, and what comes out.

use axum::extract::ws::Utf8Bytes;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::Request;

use crate::address::Address;
use crate::store::UnixMillis;

/// Names a connection. It is never reused, so an old socket's late input cannot affect a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// The time, on two clocks.
#[derive(Clone, Copy)]
pub struct Now {
    /// Runs steadily while the relay does. Moves and tournaments are timed on it.
    pub uptime: Millis,
    /// The system's date, which may be wrong. Rooms expire by it.
    pub date: UnixMillis,
}

/// Something that happened on a connection.
pub enum Input {
    Connected(Address),
    Request(Request),
    /// It has stopped answering pings, or with `false` has been heard again.
    Stalled(bool),
    Disconnected,
}

/// Something to do to a connection.
pub enum Output {
    Send(OutgoingMessage),
    Probe(Probe),
    Close(CloseReason),
}

/// For how long a connection is pinged often, and reported if it stalls.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Probe {
    #[default]
    Off,
    /// From its next message until it is heard.
    Once,
    Always,
}

/// A message for a connection.
pub struct OutgoingMessage {
    pub text: Utf8Bytes,
    pub kind: Kind,
    pub priority: Priority,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// It answers that connection's own request.
    Answer,
    Urgent,
    /// Its socket is woken after those of players.
    Deferred,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A room's state, which is never skipped.
    State,
    /// A tournament or the lobby as a whole, of which only the latest matters.
    Summary,
    /// An error, a reaction or a page of games.
    Other,
}

/// Why the relay closes a connection.
#[derive(Clone, Copy)]
pub enum CloseReason {
    Stopping,
    NotReading,
    /// It was the oldest of too many that hold one token.
    Superseded,
    RelayFull,
}
