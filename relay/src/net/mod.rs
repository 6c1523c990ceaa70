//! HTTP and WebSockets: everything between a TCP connection and the hub.

mod accept;
mod closing;
mod connection_limit;
mod heartbeat;
mod message_limit;
mod origin;
mod raw_callers;
mod routes;
mod shared;
mod socket;

pub use accept::{ListenError, listen, local_url, serve};
pub use shared::Shared;
