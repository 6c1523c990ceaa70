//! Runs the hub on a thread of its own, so that no socket ever waits for the disk, and carries
//! messages between the two.

mod courier;
mod inbox;
mod outbox;
mod stopwatch;
mod thread;

pub use inbox::{Inbox, Visit};
pub use thread::HubThread;
