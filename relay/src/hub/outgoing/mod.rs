//! Writes and queues everything that the hub sends.
//!
//! Only this module can queue a message, and none of its functions takes a state: each reads that
//! from the parts or the store. So nothing outside it can send a state that has not been saved.

mod games;
mod queue;
mod rooms;
mod tournaments;

pub use games::Wanted;
pub use queue::Outgoing;
pub use rooms::Recipients;
pub use tournaments::TournamentMessages;
