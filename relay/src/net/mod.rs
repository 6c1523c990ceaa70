//! HTTP and WebSockets: everything between a TCP connection and the hub.

mod accept;
mod gate;
mod goodbye;
mod origin;
mod pace;
mod pulse;
mod routes;
mod shared;
mod socket;

pub use accept::{ListenError, listen, local_url, serve};
pub use shared::Shared;
