//! The messages of protocol 1, which is all that a plain room needs: one JSON object in each
//! WebSocket text message.
//!
//! `docs/protocol.md` describes them for clients in any language.

mod reply;
mod request;
mod state;

pub use crate::protocol::{MAX_MESSAGE_BYTES, ReplyError};
pub use reply::Reply;
pub use request::{Opening, Request};
pub use state::State;
