//! What the hub does for each kind of event. A handler borrows the parts that it uses, as its
//! fields or its arguments, and keeps no state.

mod opening;
pub mod orders;
pub mod pairing;
pub mod play;
mod presence;
mod seating;
mod sweeping;
mod umpire;

pub use opening::Opener;
pub use play::Referee;
pub use presence::Presence;
pub use sweeping::Sweeper;
pub use umpire::Umpire;
