//! The hub's state. Each part owns its own, and none calls another.

mod admission;
mod all;
mod audience;
mod calendar;
mod clocks;
mod codes;
mod connections;
mod expiry;
mod live_room;
mod live_tournament;
mod lobby;
mod post;
mod rooms;
mod tournaments;

pub use admission::Cost;
pub use all::Parts;
pub use codes::Codes;
pub use connections::{Connections, Role};
pub use live_room::Attendee;
pub use live_tournament::LiveTournament;
pub use lobby::{Queue, Waiter};
