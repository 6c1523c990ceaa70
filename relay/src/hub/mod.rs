//! The hub decides what each input changes, commits that, and only then publishes it. It has no
//! socket, thread or clock of its own.
//!
//! `batch` owns the `parts`, and lends each of the `handlers` those that it uses. What they decide
//! for one batch of inputs goes into one `Transaction`. Once that is on the disk, `publish` puts it
//! into the parts, and `outgoing` writes the messages from them.

mod announcement;
mod batch;
mod handlers;
mod messages;
mod outgoing;
mod parts;
mod publish;

pub use batch::Hub;
pub use messages::{CloseReason, ConnectionId, Input, Now, OutgoingMessage, Output, Probe};
pub use parts::Codes;
