//! The page's connections to the relay.

mod background;
mod connection;
mod ids;
mod seating;

pub use background::Background;
pub use connection::PageConnection;
pub use ids::ConnectionIds;
pub use seating::{Purpose, RoomUpdate, Seating};
