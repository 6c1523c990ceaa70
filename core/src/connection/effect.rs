//! What a connection asks of its driver.

use crate::mark::Mark;
use crate::protocol::{GamesPage, Reaction};
use crate::refusal::Refusal;
use crate::series::Action;

/// Something for the driver to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Open a new socket. Close any earlier one, and report nothing more from it.
    Connect,
    /// Send this text.
    Send(String),
    /// Close the socket, and report nothing more from it.
    Disconnect,
    /// The state, the tournament or the lobby has changed: show it.
    Updated,
    /// Show this refusal to the player. The connection retries by itself if the refusal is
    /// temporary, and has stopped if the relay will never let it in.
    Refused(Refusal),
    /// The match moved on before this action could take effect.
    Lapsed(Action),
    /// A player sent a reaction.
    Reacted(Mark, Reaction),
    /// The answer to [`Order::Games`](crate::protocol::Order::Games).
    Games(GamesPage),
}
