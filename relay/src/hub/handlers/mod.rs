//! What the hub does for each kind of event.

pub mod chores;
mod finding;
pub mod opening;
pub mod orders;
pub mod play;
pub mod presence;
mod publish;
pub mod rounds;
mod seating;
mod standings;
pub mod telling;

pub use publish::{Batch, commit};
