//! The hub's state. Each part owns its own, and none can send a message.

mod admission;
mod audience;
mod calendar;
mod calls;
mod clocks;
mod codes;
mod connections;
mod drafts;
mod expiry;
mod live_room;
mod live_tournament;
mod lobby;
mod rooms;
mod tournaments;

pub use admission::{Admission, Quota};
pub use audience::Audience;
pub use calls::{Call, Caller};
pub use codes::Codes;
pub use connections::{Connection, Connections, Location, Role};
pub use drafts::Drafts;
pub use expiry::{Expiry, Lease};
pub use live_room::{Attendee, LiveRoom};
pub use live_tournament::LiveTournament;
pub use lobby::{Lobby, Queue, Waiter};
pub use rooms::Rooms;
pub use tournaments::Tournaments;
