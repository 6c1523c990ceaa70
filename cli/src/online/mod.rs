//! A match or a tournament through a relay, from either seat or none.

mod clock;
mod connection;
mod dial;
mod entrant;
mod invitation;
mod narrator;
mod news;
mod patience;
mod phrases;
mod question;
mod socket;
mod standings;
mod table;
mod wishes;

pub use connection::Connection;
pub use socket::Socket;
pub use table::play;
