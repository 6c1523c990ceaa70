//! Decides, commits, and only then publishes. It has no socket, thread or clock of its own.
//!
//! `dispatch` owns the `parts`, and lends each of the `handlers` those that it uses. What a handler
//! decides is a `Transaction`. Once that is committed, `publish` puts it into the parts, and
//! `outgoing` writes the messages from them.

mod announcement;
mod dispatch;
mod handlers;
mod messages;
mod outgoing;
mod parts;
mod publish;

pub use dispatch::Hub;
pub use messages::{
    CloseReason, ConnectionId, Input, Kind, Now, OutgoingMessage, Output, Priority, Probe,
};
pub use parts::Codes;
