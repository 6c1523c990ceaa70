//! What the hub does for each kind of event. A handler borrows the parts that it uses, as its
//! fields or its arguments, and keeps no state.

mod opening;
pub mod orders;
pub mod pairing;
pub mod play;
mod presence;
mod seating;
mod sweeping;
mod tournament_changes;

pub use opening::{OpeningHandler, token_of};
pub use orders::HostHandler;
pub use play::ActionHandler;
pub use presence::Presence;
pub use seating::Seating;
pub use sweeping::Sweeper;
pub use tournament_changes::TournamentChanges;
