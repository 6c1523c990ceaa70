//! The page's connections to the relay.

mod background;
mod connection;
mod home_connections;
mod ids;

pub use background::Background;
pub use connection::{PageConnection, is_about_the_page};
pub use home_connections::HomeConnections;
pub use ids::ConnectionIds;
