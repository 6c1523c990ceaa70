//! The connection machine that the page, the console and the load generator share.
//!
//! A [`Connection`] owns no socket and no clock. Its driver reports each [`Event`] with the time,
//! carries out the [`Effect`]s that come back, and sends [`Event::Tick`] at
//! [`Connection::deadline`]. In return it keeps a heartbeat, reconnects for ever, and repeats what
//! the player asked for until the relay has settled it.

mod effect;
mod event;
mod heard;
mod link;
mod machine;

pub use effect::Effect;
pub use event::{Event, Millis, Status};
pub use machine::Connection;
