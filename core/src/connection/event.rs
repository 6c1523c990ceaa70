//! The events that a driver reports to a connection, and the connection's status.

/// Milliseconds on any clock that never runs backwards.
pub type Millis = u64;

/// Something that happened to the driver's socket, clock or device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The socket finished its handshake.
    Opened,
    /// A text message arrived.
    Received(String),
    /// The socket closed, or could not be opened.
    Closed,
    /// Time has passed. An early tick is harmless.
    Tick,
    /// The tab woke or the network came back.
    Wake,
}

/// How the connection is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The first attempt is under way.
    Connecting,
    /// No attempt has succeeded yet. The client keeps trying.
    Unreachable,
    /// The state is current.
    Online,
    /// The socket was lost. The client keeps trying.
    Reconnecting,
    /// The match has ended, or the relay refused the opening for good.
    Stopped,
}
