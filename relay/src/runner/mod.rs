//! Runs the hub on a thread of its own, so that no socket ever waits for the disk, and carries
//! messages between the two.

mod inbox;
mod outbox;
mod thread;
mod uptime;
mod wakeups;

pub use inbox::{HubConnection, Inbox};
pub use thread::HubThread;
