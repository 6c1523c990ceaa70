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
    /// It has answered [`Output::Call`].
    Answered,
    Disconnected,
}

/// Something to do to a connection.
pub enum Output {
    Send(OutgoingMessage),
    Probe(Probe),
    /// Ping it now, and report the answer.
    Call,
    Close(CloseReason),
}

/// Whether a connection is pinged more often than usual, so that a stall is soon reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Off,
    /// Until it is next heard from.
    Once,
    Always,
}

/// A message for a connection.
pub struct OutgoingMessage {
    pub text: Utf8Bytes,
    /// Whether it answers that connection's own request.
    pub is_answer: bool,
    /// Whether it shows a room, a tournament or the lobby, and so may call for a reply.
    pub is_state: bool,
}

/// Why the relay closes a connection.
#[derive(Clone, Copy)]
pub enum CloseReason {
    Stopping,
    NotReading,
    /// It was the oldest of too many that hold one token.
    Superseded,
    /// Its tournament has been deleted.
    Deleted,
    RelayFull,
}
