//! Decides, commits, and only then publishes. It has no socket, thread or clock of its own.
//!
//! `parts` hold the state, each its own. `handlers` hold none: each takes one kind of event through
//! the parts. `dispatch` chooses the handler.

mod dispatch;
mod handlers;
mod messages;
mod parts;

pub use dispatch::Hub;
pub use messages::{CloseReason, ConnectionId, Input, Kind, Now, OutgoingMessage, Output};
pub use parts::Codes;
