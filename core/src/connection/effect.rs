//! What a connection asks of its driver.

use crate::protocol::{GamesPage, Reaction};
use crate::series::Action;
use crate::{Mark, Refusal};

/// Something for the driver to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Open a new socket. Close any earlier one, and report nothing more from it.
    Connect,
    /// Send this text.
    Send(String),
    /// Close the socket, and report nothing more from it.
    Disconnect,
    /// The state, the tournament or the lobby has changed: show it.
    Updated,
    /// Tell the player. The connection retries by itself where that can help, and has stopped if
    /// the room is closed to it for good.
    Refused(Refusal),
    /// The match moved on before this action could take effect.
    Lapsed(Action),
    /// A player said something.
    Reacted(Mark, Reaction),
    /// The answer to [`Order::Games`](crate::protocol::Order::Games).
    Games(GamesPage),
}
