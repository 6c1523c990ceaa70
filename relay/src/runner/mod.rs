//! Runs the hub where no socket waits for the disk, and carries messages between the two.

mod batches;
mod inbox;
mod uptime;

pub use batches::run;
pub use inbox::{HubConnection, Inbox};
