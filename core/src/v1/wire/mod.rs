//! The first release's messages, which are enough for classic with no clock. New programs should
//! use [`protocol`](crate::protocol).

mod reply;
mod request;
mod state;

pub use crate::protocol::{MAX_MESSAGE_BYTES, ReplyError};
pub use reply::Reply;
pub use request::{Opening, Request};
pub use state::State;
